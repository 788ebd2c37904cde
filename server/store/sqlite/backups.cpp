#include "server/store/sqlite/backups.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>

namespace bivouac {
namespace {

using SystemClock = std::chrono::system_clock;

constexpr std::chrono::seconds pause_after_failed_backup = std::chrono::minutes(15);

}  // namespace

Backups::Backups(const std::filesystem::path& folder, const std::filesystem::path& database,
                 std::chrono::seconds interval, std::size_t kept)
    : folder_(folder, database),
      interval_(interval),
      kept_(kept),
      newest_(SystemClock::to_time_t(folder_.time_of_newest().value_or(BackupFolder::Time()))),
      thread_([this, wait = folder_.wait_for_next(SystemClock::now(), interval)](const std::stop_token& stop) {
        run(stop, wait);
      }) {}

void Backups::run(const std::stop_token& stop, std::chrono::seconds wait) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any stopping;
  // It waits by the steady clock.
  while (!stopping.wait_for(lock, stop, wait, [&] { return stop.stop_requested(); })) {
    wait = back_up(stop) ? interval_ : std::min(interval_, pause_after_failed_backup);
  }
}

bool Backups::back_up(const std::stop_token& stop) {
  const auto now = SystemClock::now();
  bool made = false;
  try {
    const std::filesystem::path backup = folder_.add(now, stop);
    made = true;
    newest_ = SystemClock::to_time_t(now);
    folder_.keep_newest(kept_);
    spdlog::info("the database has been backed up to {}", backup.string());
  } catch (const std::exception& error) {
    if (stop.stop_requested()) return made;
    ++failures_;
    spdlog::error("{}: {}", made ? "an old backup cannot be removed" : "the backup failed", error.what());
  }
  return made;
}

}  // namespace bivouac
