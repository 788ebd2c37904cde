#include "server/store/sqlite/copy.hpp"

#include <fmt/chrono.h>
#include <sqlite3.h>

#include "server/store/sqlite/descriptor.hpp"
#include "server/store/sqlite/format.hpp"

namespace bivouac {
namespace {

// While it lives, the connection's statements fail once a stop has been asked for.
class Interruptible {
 public:
  Interruptible(SqliteConnection& sql, std::stop_token stop) : sql_(sql), stop_(std::move(stop)) {
    constexpr int steps_between_looks = 1000;
    const auto stopped = [](void* token) { return static_cast<std::stop_token*>(token)->stop_requested() ? 1 : 0; };
    sqlite3_progress_handler(sql_.handle(), steps_between_looks, stopped, &stop_);
  }
  Interruptible(const Interruptible&) = delete;
  Interruptible& operator=(const Interruptible&) = delete;
  ~Interruptible() { sqlite3_progress_handler(sql_.handle(), 0, nullptr, nullptr); }

 private:
  SqliteConnection& sql_;
  std::stop_token stop_;
};

void check_copy(const std::filesystem::path& file, const std::stop_token& stop) {
  SqliteConnection copy(file, SQLITE_OPEN_READONLY);
  const Interruptible checking(copy, stop);
  if (sqlite_format(copy) == 0) throw DatabaseError("it is empty");
  const std::string verdict = copy.one("PRAGMA integrity_check(1)", {}, first_bytes).value_or("");
  if (verdict != "ok") throw DatabaseError("the copy is damaged: " + verdict);
}

}  // namespace

void make_checked_copy(SqliteConnection& from, const std::filesystem::path& copy, const std::stop_token& stop) {
  const std::filesystem::path file = std::filesystem::absolute(copy);
  const Descriptor made(file, O_RDWR | O_CREAT | O_EXCL);
  try {
    const Interruptible copying(from, stop);
    from.execute("VACUUM INTO ?1", {file.string()});
    // VACUUM INTO does not wait for the disk.
    made.sync();
    Descriptor(file.parent_path(), O_RDONLY).sync();
    check_copy(file, stop);
  } catch (const DatabaseError&) {
    ::unlink(file.c_str());
    throw;
  }
}

std::string time_in_file_name(std::chrono::system_clock::time_point time) {
  return fmt::format("{:%Y-%m-%dT%H%M%S}Z", fmt::gmtime(std::chrono::system_clock::to_time_t(time)));
}

std::string backup_prefix(const std::filesystem::path& database) { return database.stem().string() + "-backup-"; }
std::string rescue_prefix(const std::filesystem::path& database) { return database.stem().string() + "-rescued-"; }

std::optional<std::filesystem::path> newest_copy(const std::filesystem::path& database,
                                                 const std::filesystem::path& backup_folder) {
  std::optional<std::filesystem::directory_entry> newest;
  for (const auto& folder : {backup_folder, std::filesystem::absolute(database).parent_path()}) {
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
      const std::string name = entry.path().filename();
      const bool is_copy = name.starts_with(backup_prefix(database)) || name.starts_with(rescue_prefix(database));
      if (is_copy && name.ends_with(".db") && (!newest || newest->last_write_time() < entry.last_write_time()))
        newest = entry;
    }
  }
  return newest.transform([](const auto& entry) { return entry.path(); });
}

}  // namespace bivouac
