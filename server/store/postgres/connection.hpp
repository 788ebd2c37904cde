#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/base/loop.hpp"
#include "server/store/sql.hpp"

struct pg_conn;
struct pg_result;

namespace bivouac {

// The URL without its password, for messages. Throws DatabaseError if it cannot be read.
std::string postgres_place(const std::string& url);

// The answer to one statement.
class PgAnswer {
 public:
  [[nodiscard]] bool has_come() const { return result_ != nullptr; }
  // Gives the number of rows changed.
  int read(const std::function<void(const Row&)>& each) const;

 private:
  friend class PgConnection;
  std::shared_ptr<pg_result> result_;
};

// One session with PostgreSQL, in libpq's pipeline mode. After it has thrown Unreachable it is of no more use.
class PgConnection {
 public:
  struct Notification {
    int sender;  // its `session`
    std::string payload;
  };

  explicit PgConnection(const std::string& url);

  // The statement travels with the next trip. If it fails, the trip does, and the transaction is rolled back.
  std::shared_ptr<const PgAnswer> queue(const char* statement, std::span<const SqlValue> values = {});
  // Sends what is queued, if anything is, and waits for the answers.
  void make_trip();
  // Gives the number of rows changed.
  int run(const char* statement, std::span<const SqlValue> values = {},
          const std::function<void(const Row&)>& each = {});
  // Of a statement that gives one row.
  std::int64_t number(const char* statement, std::span<const SqlValue> values = {});
  // Several statements in PostgreSQL's own dialect, however long they take.
  void script(const std::string& statements);

  [[nodiscard]] bool in_transaction() const;
  [[nodiscard]] std::uint64_t trips() const { return trips_; }
  // Between transactions: whether the database has ended the session.
  [[nodiscard]] bool hung_up();
  // As the database knows it, also behind a pooler.
  [[nodiscard]] int session() const { return session_; }
  [[nodiscard]] bool is_through_pooler() const;
  // False if a pooler has since lent it another.
  [[nodiscard]] bool keeps_its_session();
  // Those that have come, or else the first that come within this time.
  std::vector<Notification> notifications(Millis wait);

  // How long an answer may take before the database counts as unreachable.
  Millis patience{15'000};

 private:
  using Answer = std::unique_ptr<pg_result, void (*)(pg_result*)>;
  // A statement, and a letter for the type of each value.
  using Shape = std::pair<const char*, std::string>;
  struct Awaited {
    std::optional<Shape> prepares;
    bool queued;
    std::shared_ptr<PgAnswer> answer;
  };

  std::shared_ptr<const PgAnswer> put(const char* statement, std::span<const SqlValue> values, bool queued);
  int unprepared_number(const char* statement);
  Answer next_answer();
  bool exchange(Millis wait, bool sending);
  void check(bool went_well) const;

  std::unique_ptr<pg_conn, void (*)(pg_conn*)> link_;
  std::map<Shape, std::string> prepared_;
  int session_ = 0;
  int names_used_ = 0;
  std::uint64_t trips_ = 0;
  std::vector<Awaited> awaited_;
};

}  // namespace bivouac
