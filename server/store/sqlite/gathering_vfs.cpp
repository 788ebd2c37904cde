#include "server/store/sqlite/gathering_vfs.hpp"

#include <sqlite3.h>

#include <array>
#include <cstddef>
#include <cstring>
#include <new>
#include <utility>

namespace bivouac {
namespace {

sqlite3_vfs& system_vfs() {
  static sqlite3_vfs* const found = sqlite3_vfs_find(nullptr);
  return *found;
}

// An open log stays the system's own file, but its table of methods is replaced by this larger one.
struct GatheredLog : sqlite3_io_methods {
  static GatheredLog& of(sqlite3_file* file) {
    return static_cast<GatheredLog&>(const_cast<sqlite3_io_methods&>(*file->pMethods));
  }

  int flush(sqlite3_file* file) {
    return size == 0 ? SQLITE_OK : system->xWrite(file, bytes.data(), std::exchange(size, 0), start);
  }

  const sqlite3_io_methods* system = nullptr;
  sqlite3_int64 start = 0;
  int size = 0;
  // SQLite's own VFS takes less than 128 KiB at a time, and a page is at most half of that.
  std::array<char, 128 * 1024 - 1> bytes;
};

int gather_log_write(sqlite3_file* file, const void* data, int size, sqlite3_int64 offset) {
  GatheredLog& log = GatheredLog::of(file);
  if (offset != log.start + log.size || log.size + size > std::ssize(log.bytes)) {
    if (const int status = log.flush(file); status != SQLITE_OK) return status;
    log.start = offset;
  }
  std::memcpy(&log.bytes.at(log.size), data, size);
  log.size += size;
  return SQLITE_OK;
}

template <auto method, typename... Arguments>
int after_log_flush(sqlite3_file* file, Arguments... arguments) {
  GatheredLog& log = GatheredLog::of(file);
  const int status = log.flush(file);
  return status == SQLITE_OK ? (log.system->*method)(file, arguments...) : status;
}

// What was never synced was never committed, and is dropped.
int close_gathered_log(sqlite3_file* file) {
  const GatheredLog* log = &GatheredLog::of(file);
  file->pMethods = log->system;
  delete log;
  return file->pMethods->xClose(file);
}

int open_gathering(sqlite3_vfs* /*own*/, const char* name, sqlite3_file* file, int flags, int* flags_given) {
  const int status = system_vfs().xOpen(&system_vfs(), name, file, flags, flags_given);
  if (status != SQLITE_OK || (flags & SQLITE_OPEN_WAL) == 0) return status;
  auto* log = new (std::nothrow) GatheredLog;
  if (log == nullptr) return status;
  static_cast<sqlite3_io_methods&>(*log) = *file->pMethods;
  log->system = std::exchange(file->pMethods, log);
  log->xWrite = gather_log_write;
  log->xSync = after_log_flush<&sqlite3_io_methods::xSync>;
  log->xRead = after_log_flush<&sqlite3_io_methods::xRead>;
  log->xTruncate = after_log_flush<&sqlite3_io_methods::xTruncate>;
  log->xFileSize = after_log_flush<&sqlite3_io_methods::xFileSize>;
  log->xClose = close_gathered_log;
  return status;
}

}  // namespace

const char* gathering_vfs() {
  static sqlite3_vfs vfs = [] {
    sqlite3_vfs own = system_vfs();
    own.zName = "bivouac";
    own.xOpen = open_gathering;
    return own;
  }();
  [[maybe_unused]] static const int registered = sqlite3_vfs_register(&vfs, 0);
  return vfs.zName;
}

}  // namespace bivouac
