#include "server/store/sqlite/sqlite.hpp"

#include <sqlite3.h>

#include "server/store/schema.hpp"
#include "server/store/sqlite/copy.hpp"
#include "server/store/sqlite/format.hpp"
#include "server/store/sqlite/writer.hpp"

namespace bivouac {

namespace fs = std::filesystem;

std::unique_ptr<Sql> open_sqlite(const fs::path& file, const fs::path& backup_folder) {
  // SQLite would open a file that cannot be written for reading alone, and fail at the first order.
  if (!fs::exists(file) || ::access(file.c_str(), W_OK) != 0 || fs::is_directory(file)) {
    const Descriptor made(file, O_RDWR | O_CREAT);
  }
  const fs::path real = fs::canonical(file);
  std::error_code no_temporary_folder;
  std::vector<fs::path> rescue_folders{backup_folder, real.parent_path(), real.parent_path().parent_path(),
                                       fs::temp_directory_path(no_temporary_folder)};
  std::erase(rescue_folders, fs::path());
  return std::make_unique<SqliteWriter>(real, std::move(rescue_folders));
}

std::unique_ptr<Sql> open_sqlite_beside_server(const fs::path& file) {
  if (!fs::exists(file)) throw DatabaseError("there is no such file");
  auto sql = std::make_unique<SqliteConnection>(fs::absolute(file), SQLITE_OPEN_READWRITE);
  if (sqlite_format(*sql) < migrations().size())
    throw DatabaseError("start this version's server on it once, to bring it up to date");
  prepare_sqlite(*sql);
  return sql;
}

std::unique_ptr<Sql> open_sqlite_in_memory() {
  auto sql = std::make_unique<SqliteConnection>(":memory:", SQLITE_OPEN_READWRITE);
  prepare_sqlite(*sql);
  return sql;
}

void back_up_sqlite(const fs::path& file, const fs::path& copy) {
  if (!fs::exists(file)) throw DatabaseError("there is no such file");
  SqliteConnection sql(fs::absolute(file), SQLITE_OPEN_READONLY);
  if (sqlite_format(sql) == 0) throw DatabaseError("it is empty");
  make_checked_copy(sql, copy);
}

}  // namespace bivouac
