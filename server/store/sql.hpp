#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "server/base/change_hints.hpp"

namespace bivouac {

class DatabaseError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The database stopped this transaction to let another go on. It is worth running again.
class Deadlock : public DatabaseError {
 public:
  using DatabaseError::DatabaseError;
};

// The connection failed, or the files are lost. The message is for the host alone, since it may name addresses.
class Unreachable : public DatabaseError {
 public:
  using DatabaseError::DatabaseError;
};

struct Blob {
  std::string_view bytes;
};

using SqlValue = std::variant<std::nullptr_t, std::int64_t, std::string_view, Blob>;
using SqlValues = std::initializer_list<SqlValue>;

class Row {
 public:
  virtual ~Row() = default;

  [[nodiscard]] virtual std::int64_t integer(int column) const = 0;
  // Text or a blob; empty for null.
  [[nodiscard]] virtual std::string bytes(int column) const = 0;
};

struct SqlTask {
  std::function<bool()> work;
  // Other tasks may run between two of its statements, and it may be run again from its start for each answer that it
  // needs. It must then give the same statements, and must not catch everything.
  bool takes_turns;
};

// One connection. A statement is a string literal, prepared once, and takes its values only as ?1, ?2 and so on, so
// that nobody's text can become SQL. Every call throws DatabaseError if the database fails.
class Sql {
 public:
  virtual ~Sql() = default;

  virtual void query(const char* statement, SqlValues values, const std::function<void(const Row&)>& each) = 0;
  // Gives the number of rows changed.
  virtual int execute(const char* statement, SqlValues values) = 0;
  // For a statement whose failure may end the whole transaction. It may wait to travel with the next.
  virtual void send(const char* statement, SqlValues values) { execute(statement, values); }
  virtual void begin() { execute("BEGIN IMMEDIATE", {}); }
  virtual void commit() { execute("COMMIT", {}); }
  // Runs tasks in the open transaction, in as few trips as it can. False as soon as one of them gives false.
  virtual bool run_together(std::span<const SqlTask> tasks) {
    return std::ranges::all_of(tasks, [](const SqlTask& task) { return task.work(); });
  }
  // Begins a transaction that sees one moment, and in which a write fails.
  virtual void begin_snapshot() = 0;
  // Another connection to the same database, for snapshots on another thread.
  virtual std::unique_ptr<Sql> open_reader() { throw DatabaseError("it takes only one connection"); }
  // Has the other servers told these, if the open transaction is committed.
  virtual void announce(const std::vector<ChangeHint>& /*hints*/) {}
  // Statements are written so that they run on both databases, but for the few that take locks.
  [[nodiscard]] virtual bool is_postgres() const { return false; }
  // How often it has waited for an answer over a network.
  [[nodiscard]] virtual std::uint64_t trips() const { return 0; }
  // False once the database has rolled a transaction back by itself.
  [[nodiscard]] virtual bool in_transaction() const = 0;

  template <typename Read>
  auto all(const char* statement, SqlValues values, Read read) {
    std::vector<std::invoke_result_t<Read, const Row&>> found;
    query(statement, values, [&](const Row& row) { found.push_back(read(row)); });
    return found;
  }

  template <typename Read>
  auto one(const char* statement, SqlValues values, Read read) {
    std::optional<std::invoke_result_t<Read, const Row&>> found;
    query(statement, values, [&](const Row& row) { found = read(row); });
    return found;
  }
};

inline std::int64_t first_integer(const Row& row) { return row.integer(0); }
inline std::string first_bytes(const Row& row) { return row.bytes(0); }

}  // namespace bivouac
