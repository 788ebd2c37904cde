#include "server/store/sqlite.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sqlite3.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>
#include <unordered_map>

#include "server/store/checkpoints.hpp"
#include "server/store/schema.hpp"

namespace bivouac {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t application_id = 0x42495643;  // "BIVC"
constexpr int busy_timeout_ms = 5000;
// The file holds the fog and the dice secrets.
constexpr mode_t owner_only = 0600;

class Descriptor {
 public:
  Descriptor(const fs::path& path, int flags) : number_(::open(path.c_str(), flags | O_CLOEXEC, owner_only)) {
    if (number_ < 0) throw DatabaseError(fmt::format("{}: {}", path.string(), std::strerror(errno)));
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { ::close(number_); }

  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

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

class Sqlite final : public Sql {
 public:
  Sqlite(const std::string& name, int flags, std::unique_ptr<Descriptor> lock = {}) : lock_(std::move(lock)) {
    // Counting its memory would cost SQLite a lock for every allocation.
    [[maybe_unused]] static const int uncounted = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    sqlite3* opened = nullptr;
    const int status = sqlite3_open_v2(name.c_str(), &opened, flags | SQLITE_OPEN_NOMUTEX, nullptr);
    connection_.reset(opened);
    check(status);
    sqlite3_busy_timeout(opened, busy_timeout_ms);
    sqlite3_wal_hook(opened, after_commit, this);
  }

  void query(const char* statement, SqlValues values, const std::function<void(const Row&)>& each) override {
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

  int execute(const char* statement, SqlValues values) override {
    query(statement, values, {});
    return sqlite3_changes(connection_.get());
  }

  void begin_snapshot() override {
    checkpoints_->before_snapshot();
    execute("BEGIN", {});
    in_snapshot_ = true;
  }

  std::unique_ptr<Sql> open_reader() override {
    const std::string file = sqlite3_db_filename(connection_.get(), "main");
    if (file.empty()) return Sql::open_reader();
    auto reader = std::make_unique<Sqlite>(file, SQLITE_OPEN_READONLY);
    reader->checkpoints_ = checkpoints_;
    // The first read opens the log, by its name.
    reader->script("PRAGMA temp_store = MEMORY; SELECT count(*) FROM sqlite_schema");
    return reader;
  }

  [[nodiscard]] bool in_transaction() const override { return sqlite3_get_autocommit(connection_.get()) == 0; }

  void script(const std::string& statements) {
    check(sqlite3_exec(connection_.get(), statements.c_str(), nullptr, nullptr, nullptr));
  }

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  static int after_commit(void* self, sqlite3* connection, const char* /*schema*/, int pages_in_log) {
    static_cast<Sqlite*>(self)->checkpoints_->after_commit(connection, pages_in_log);
    return SQLITE_OK;
  }

  void check(int status) const {
    if (status != SQLITE_OK) throw DatabaseError(sqlite3_errmsg(connection_.get()));
  }

  sqlite3_stmt* prepared(const char* statement) {
    if (const auto known = statements_.find(statement); known != statements_.end()) return known->second.get();
    sqlite3_stmt* made = nullptr;
    check(sqlite3_prepare_v3(connection_.get(), statement, -1, SQLITE_PREPARE_PERSISTENT, &made, nullptr));
    statements_.emplace(statement, Statement(made, sqlite3_finalize));
    return made;
  }

  std::unique_ptr<Descriptor> lock_;
  std::shared_ptr<Checkpoints> checkpoints_ = std::make_shared<Checkpoints>();
  bool in_snapshot_ = false;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_{nullptr, sqlite3_close};
  std::unordered_map<const char*, Statement> statements_;
};

// The number of migrations that the file has had; it only reads.
std::size_t checked_version(Sql& sql) {
  const bool empty = sql.one("SELECT count(*) FROM sqlite_schema", {}, first_integer) == 0;
  if (!empty && sql.one("PRAGMA application_id", {}, first_integer) != application_id) {
    throw DatabaseError("it is an SQLite file, but not Bivouac's");
  }
  const auto version = static_cast<std::size_t>(*sql.one("PRAGMA user_version", {}, first_integer));
  refuse_newer_format(version);
  return version;
}

std::unique_ptr<Sql> made_ready(std::unique_ptr<Sqlite> sql) {
  const std::size_t version = checked_version(*sql);
  sql->script(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY");
  // The cache holds the pages that some hundreds of matches are writing. A log that has grown behind a long
  // snapshot is cut back.
  sql->script("PRAGMA cache_size = -8192; PRAGMA journal_size_limit = 33554432");
  if (version == migrations().size()) return sql;
  sql->script("BEGIN IMMEDIATE");
  for (const char* migration : migrations().subspan(version)) sql->script(migration);
  sql->script(
      fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT", application_id, migrations().size()));
  return sql;
}

}  // namespace

std::unique_ptr<Sql> open_sqlite(const fs::path& file) {
  // SQLite would open a file that cannot be written for reading alone, and fail at the first order.
  if (!fs::exists(file) || ::access(file.c_str(), W_OK) != 0 || fs::is_directory(file)) {
    const Descriptor made(file, O_RDWR | O_CREAT);
  }
  // The lock is on a side file so that a backup can still read the database.
  const fs::path real = fs::canonical(file);
  auto lock = std::make_unique<Descriptor>(real.string() + ".lock", O_RDWR | O_CREAT);
  if (::flock(lock->number(), LOCK_EX | LOCK_NB) != 0) throw DatabaseError("another Bivouac server has it open");
  return made_ready(std::make_unique<Sqlite>(real, SQLITE_OPEN_READWRITE, std::move(lock)));
}

std::unique_ptr<Sql> open_sqlite_beside_server(const fs::path& file) {
  if (!fs::exists(file)) throw DatabaseError("there is no such file");
  auto sql = std::make_unique<Sqlite>(fs::absolute(file), SQLITE_OPEN_READWRITE);
  if (checked_version(*sql) < migrations().size())
    throw DatabaseError("start this version's server on it once, to bring it up to date");
  return made_ready(std::move(sql));
}

std::unique_ptr<Sql> open_sqlite_in_memory() {
  return made_ready(std::make_unique<Sqlite>(":memory:", SQLITE_OPEN_READWRITE));
}

void back_up_sqlite(const fs::path& file, const fs::path& copy) {
  if (!fs::exists(file)) throw DatabaseError("there is no such file");
  Sqlite sql(fs::absolute(file), SQLITE_OPEN_READONLY);
  if (checked_version(sql) == 0) throw DatabaseError("it is empty");
  const Descriptor made(copy, O_RDWR | O_CREAT | O_EXCL);
  try {
    sql.execute("VACUUM INTO ?1", {fs::absolute(copy).string()});
    // VACUUM INTO does not wait for the disk.
    const Descriptor folder(fs::absolute(copy).parent_path(), O_RDONLY);
    if (::fsync(made.number()) != 0 || ::fsync(folder.number()) != 0) throw DatabaseError(std::strerror(errno));
  } catch (const DatabaseError&) {
    fs::remove(copy);
    throw;
  }
}

}  // namespace bivouac
