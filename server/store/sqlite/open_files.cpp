#include "server/store/sqlite/open_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include <array>
#include <cerrno>
#include <vector>

namespace bivouac {
namespace {

// From SQLite's file format. A backup is not in WAL mode, so it lacks the first.
constexpr std::string_view wal_mode_mark = "\x02\x02";
constexpr int wal_mode_offset = 18;
constexpr std::string_view log_mark = "\x37\x7f\x06";

// Through SQLite's own descriptor.
bool has_mark(SqliteConnection& sql, int which_file, int offset, std::string_view mark) {
  sqlite3_file* file = nullptr;
  sqlite3_file_control(sql.handle(), "main", which_file, static_cast<void*>(&file));
  std::string found(mark.size(), '\0');
  const int status = file->pMethods->xRead(file, found.data(), static_cast<int>(found.size()), offset);
  if (status != SQLITE_OK && status != SQLITE_IOERR_SHORT_READ) throw DatabaseError(sqlite3_errstr(status));
  return found == mark;
}

// The first read opens the log.
std::string file_with_open_log(SqliteConnection& sql) {
  sql.script("SELECT count(*) FROM sqlite_schema");
  return sql.file();
}

}  // namespace

bool OpenFiles::Fates::all_in_place() const {
  return database == Fate::in_place && log == Fate::in_place && log_index == Fate::in_place;
}

OpenFiles::File::File(std::string name) : path(std::move(name)) {
  if (::stat(path.c_str(), &seen) != 0) throw DatabaseError(path + " cannot be found");
}

// An inode's number is not used again while the file is open.
OpenFiles::Fate OpenFiles::File::look() {
  struct stat now{};
  if (::stat(path.c_str(), &now) != 0) {
    if (errno == ENOENT || errno == ENOTDIR) return Fate::gone;
    throw DatabaseError("its files cannot be looked at");
  }
  if (now.st_dev != seen.st_dev || now.st_ino != seen.st_ino) return Fate::replaced;
  seen = now;
  return Fate::in_place;
}

OpenFiles::OpenFiles(SqliteConnection& sql)
    : sql_(sql),
      database_(file_with_open_log(sql)),
      log_(database_.path + "-wal"),
      log_index_(database_.path + "-shm") {}

OpenFiles::Fates OpenFiles::look(bool just_written) {
  const auto size_before = database_.seen.st_size;
  Fates fates{database_.look(), log_.look(), log_index_.look()};
  // `cp` keeps the inode. A database only ever grows.
  if (database_.seen.st_size < size_before ||
      !has_mark(sql_, SQLITE_FCNTL_FILE_POINTER, wal_mode_offset, wal_mode_mark))
    fates.database = Fate::overwritten;
  if (just_written && !has_mark(sql_, SQLITE_FCNTL_JOURNAL_POINTER, 0, log_mark)) fates.log = Fate::overwritten;
  return fates;
}

std::string OpenFiles::in_words(const Fates& fates) const {
  static constexpr std::array words{"", "is gone", "has been replaced", "has been overwritten"};
  std::vector<std::string> losses;
  const auto tell = [&](const File& file, Fate fate) {
    if (fate != Fate::in_place) losses.push_back(file.path + ' ' + words.at(static_cast<std::size_t>(fate)));
  };
  tell(database_, fates.database);
  tell(log_, fates.log);
  tell(log_index_, fates.log_index);
  return fmt::format("{}", fmt::join(losses, ", and "));
}

}  // namespace bivouac
