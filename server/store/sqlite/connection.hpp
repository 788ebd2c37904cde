#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <unordered_map>

#include "server/store/sql.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace bivouac {

// One connection to an SQLite database, for one thread at a time.
class SqliteConnection : public Sql {
 public:
  SqliteConnection(const std::string& name, int flags, const char* vfs = nullptr);

  void query(const char* statement, SqlValues values, const std::function<void(const Row&)>& each) override;
  int execute(const char* statement, SqlValues values) override;
  void begin_snapshot() override;
  [[nodiscard]] bool in_transaction() const override;

  void script(const std::string& statements);
  [[nodiscard]] std::filesystem::path file() const;
  [[nodiscard]] sqlite3* handle() const { return connection_.get(); }

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  void check(int status) const;
  sqlite3_stmt* prepared(const char* statement);

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::unordered_map<const char*, Statement> statements_;
  bool in_snapshot_ = false;
};

}  // namespace bivouac
