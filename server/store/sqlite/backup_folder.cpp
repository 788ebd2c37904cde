#include "server/store/sqlite/backup_folder.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>
#include <charconv>
#include <ctime>

#include "server/store/sqlite/copy.hpp"
#include "server/store/sqlite/descriptor.hpp"

namespace bivouac {
namespace {

// On the database's own disk, a backup must leave room for orders.
constexpr std::uintmax_t spare_disk_bytes = std::uintmax_t{64} * 1024 * 1024;

}  // namespace

BackupFolder::BackupFolder(const std::filesystem::path& folder, const std::filesystem::path& database)
    : folder_(std::filesystem::absolute(folder)),
      prefix_(backup_prefix(database)),
      database_(std::filesystem::absolute(database), SQLITE_OPEN_READONLY) {
  make_folder();
}

void BackupFolder::make_folder() const {
  if (std::filesystem::create_directories(folder_))
    std::filesystem::permissions(folder_, std::filesystem::perms::owner_all);
}

std::vector<BackupFolder::Backup> BackupFolder::newest_first() const {
  std::vector<Backup> found;
  for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
    const std::string name = entry.path().filename();
    if (!name.starts_with(prefix_)) continue;
    std::uint64_t number = 0;
    const auto read = std::from_chars(name.data() + prefix_.size(), name.data() + name.size(), number);
    std::tm time{};
    const char* rest = ::strptime(read.ptr, "-%Y-%m-%dT%H%M%SZ.db", &time);
    if (read.ec != std::errc() || rest == nullptr || *rest != '\0') continue;
    found.push_back({number, std::chrono::system_clock::from_time_t(::timegm(&time)), entry.path()});
  }
  std::ranges::sort(found, std::greater(), &Backup::number);
  return found;
}

std::optional<BackupFolder::Time> BackupFolder::time_of_newest() const {
  const auto backups = newest_first();
  return backups.empty() ? std::nullopt : std::optional(backups.front().time);
}

std::chrono::seconds BackupFolder::wait_for_next(Time now, std::chrono::seconds interval) const {
  const auto newest = time_of_newest();
  if (!newest || *newest > now || *newest + interval <= now) return {};
  return std::chrono::ceil<std::chrono::seconds>(*newest + interval - now);
}

void BackupFolder::require_room() {
  const auto size = static_cast<std::uintmax_t>(
      *database_.one("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size", {}, first_integer));
  const std::uintmax_t room = std::filesystem::space(folder_).available;
  if (room >= size + spare_disk_bytes) return;
  throw DatabaseError(
      fmt::format("it needs {} MiB, and its disk has {} free", (size + spare_disk_bytes) >> 20, room >> 20));
}

std::filesystem::path BackupFolder::add(Time now, const std::stop_token& stop) {
  if (const auto fates = files_.look(false); !fates.all_in_place()) throw DatabaseError(files_.in_words(fates));
  make_folder();
  // A crash may have left these.
  const std::filesystem::path unchecked = folder_ / (prefix_ + "unfinished");
  for (const char* ending : {"", "-journal"}) std::filesystem::remove(unchecked.string() + ending);
  require_room();

  const auto backups = newest_first();
  const std::uint64_t number = backups.empty() ? 1 : backups.front().number + 1;
  std::filesystem::path backup = folder_ / fmt::format("{}{:06}-{}.db", prefix_, number, time_in_file_name(now));
  make_checked_copy(database_, unchecked, stop);
  std::filesystem::rename(unchecked, backup);
  Descriptor(folder_, O_RDONLY).sync();
  return backup;
}

void BackupFolder::keep_newest(std::size_t count) const {
  const auto backups = newest_first();
  for (std::size_t index = count; index < backups.size(); ++index) std::filesystem::remove(backups[index].file);
}

}  // namespace bivouac
