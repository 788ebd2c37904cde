#include "server/store/sqlite/connection.hpp"

#include <sqlite3.h>

namespace bivouac {
namespace {

constexpr int busy_timeout_ms = 5000;

// Counting its memory would cost SQLite a lock for every allocation. That can be changed only before its first use.
[[maybe_unused]] const int memory_uncounted = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);

class SqliteRow final : public Row {
 public:
  explicit SqliteRow(sqlite3_stmt* statement) : statement_(statement) {}

  [[nodiscard]] std::int64_t integer(int column) const override { return sqlite3_column_int64(statement_, column); }
  [[nodiscard]] std::string bytes(int column) const override {
    const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    return data == nullptr ? std::string() : std::string(data, sqlite3_column_bytes(statement_, column));
  }

 private:
  sqlite3_stmt* statement_;
};

int bind_value(sqlite3_stmt* statement, int index, const SqlValue& value) {
  // SQLite reads a null pointer as NULL, even with a length of 0.
  const auto start = [](std::string_view bytes) { return bytes.empty() ? "" : bytes.data(); };
  if (const auto* number = std::get_if<std::int64_t>(&value)) return sqlite3_bind_int64(statement, index, *number);
  if (const auto* text = std::get_if<std::string_view>(&value)) {
    return sqlite3_bind_text64(statement, index, start(*text), text->size(), SQLITE_STATIC, SQLITE_UTF8);
  }
  if (const auto* blob = std::get_if<Blob>(&value)) {
    return sqlite3_bind_blob64(statement, index, start(blob->bytes), blob->bytes.size(), SQLITE_STATIC);
  }
  return sqlite3_bind_null(statement, index);
}

}  // namespace

SqliteConnection::SqliteConnection(const std::string& name, int flags, const char* vfs)
    : connection_(nullptr, sqlite3_close) {
  sqlite3* opened = nullptr;
  const int status = sqlite3_open_v2(name.c_str(), &opened, flags | SQLITE_OPEN_NOMUTEX, vfs);
  connection_.reset(opened);
  check(status);
  sqlite3_busy_timeout(opened, busy_timeout_ms);
}

void SqliteConnection::query(const char* statement, SqlValues values, const std::function<void(const Row&)>& each) {
  const Statement running(prepared(statement), sqlite3_reset);
  in_snapshot_ = in_snapshot_ && in_transaction();
  if (in_snapshot_ && sqlite3_stmt_readonly(running.get()) == 0) throw DatabaseError("a query tried to write");
  int index = 0;
  for (const SqlValue& value : values) check(bind_value(running.get(), ++index, value));
  for (int status = sqlite3_step(running.get()); status != SQLITE_DONE; status = sqlite3_step(running.get())) {
    if (status != SQLITE_ROW) check(status);
    if (each) each(SqliteRow(running.get()));
  }
}

int SqliteConnection::execute(const char* statement, SqlValues values) {
  query(statement, values, {});
  return sqlite3_changes(handle());
}

void SqliteConnection::begin_snapshot() {
  execute("BEGIN", {});
  in_snapshot_ = true;
}

bool SqliteConnection::in_transaction() const { return sqlite3_get_autocommit(handle()) == 0; }

void SqliteConnection::script(const std::string& statements) {
  check(sqlite3_exec(handle(), statements.c_str(), nullptr, nullptr, nullptr));
}

std::filesystem::path SqliteConnection::file() const { return sqlite3_db_filename(handle(), "main"); }

void SqliteConnection::check(int status) const {
  if (status != SQLITE_OK) throw DatabaseError(sqlite3_errmsg(handle()));
}

sqlite3_stmt* SqliteConnection::prepared(const char* statement) {
  if (const auto known = statements_.find(statement); known != statements_.end()) return known->second.get();
  sqlite3_stmt* made = nullptr;
  check(sqlite3_prepare_v3(handle(), statement, -1, SQLITE_PREPARE_PERSISTENT, &made, nullptr));
  statements_.emplace(statement, Statement(made, sqlite3_finalize));
  return made;
}

}  // namespace bivouac
