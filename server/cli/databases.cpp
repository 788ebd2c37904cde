#include "server/cli/databases.hpp"

#include <fmt/format.h>

#include "server/cli/commands.hpp"
#include "server/store/postgres/connection.hpp"
#include "server/store/postgres/import.hpp"
#include "server/store/postgres/postgres.hpp"
#include "server/store/sqlite.hpp"

namespace bivouac {
namespace {

template <typename Work>
auto using_database(const std::string& db, Work work) {
  const std::string place = database_place(db);
  try {
    return work();
  } catch (const DatabaseError& error) {
    throw std::runtime_error(
        fmt::format("cannot use the database {}: {}", is_postgres_url(db) ? place : db, error.what()));
  }
}

}  // namespace

std::string database_place(const std::string& db) {
  if (!db.contains("://")) return std::filesystem::absolute(db);
  if (!is_postgres_url(db)) throw std::runtime_error("--db must be the path of an SQLite file, or a postgresql:// URL");
  try {
    return postgres_place(db);
  } catch (const DatabaseError& error) {
    throw std::runtime_error(fmt::format("cannot use the database: {}", error.what()));
  }
}

OpenDatabase::OpenDatabase(const std::string& db, Loop& loop) {
  const auto own = std::make_shared<std::atomic<int>>();
  storage = std::make_unique<Database>(
      using_database(db, [&] { return is_postgres_url(db) ? open_postgres(db, own) : open_sqlite(db); }), loop);
  if (!is_postgres_url(db)) return;
  listener_ = std::make_unique<PgListener>(db, own, [this, &loop](std::vector<ChangeHint> hints) {
    loop.post([this, hints = std::move(hints)] {
      for (const ChangeHint& hint : hints) storage->change_hints.deliver(hint);
    });
  });
}

OpenDatabase::~OpenDatabase() = default;

void with_tables(const std::string& db, const std::function<Result<>(ClubTables&)>& work) {
  const auto sql = using_database(
      db, [&] { return is_postgres_url(db) ? open_postgres_beside_servers(db) : open_sqlite_beside_server(db); });
  SqlTables tables(*sql);
  Result<> result;
  StoreTask task{.work = [&](ClubTables& club) { return (result = work(club)).has_value(); }, .alone = true};
  commit_group(tables, {&task, 1});
  if (!task.stored || !result) throw std::runtime_error((task.stored ? result : task.stored).error().message);
}

int copy_to_postgres(const std::string& file, const std::string& url) {
  if (file.contains("://")) throw std::runtime_error("--db must be the SQLite file to copy from");
  if (!is_postgres_url(url)) throw std::runtime_error("the database to copy into must be a postgresql:// URL");
  // As a server would open it, so that none goes on with games that the copy lacks.
  const auto sqlite = using_database(file, [&] {
    if (!std::filesystem::exists(file)) throw DatabaseError("there is no such file");
    return open_sqlite(file);
  });
  const Imported copied = using_database(url, [&] { return import_into_postgres(*sqlite, url); });
  fmt::print("Copied {} users and {} matches from {} to {}\n", copied.users, copied.matches, file, database_place(url));
  return 0;
}

}  // namespace bivouac
