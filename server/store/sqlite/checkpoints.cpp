#include "server/store/sqlite/checkpoints.hpp"

#include <sqlite3.h>

#include <chrono>

namespace bivouac {
namespace {

// A page that is written again and again is copied from the log once for each checkpoint, and orders wait for that.
constexpr int bytes_between_checkpoints = 16 * 1024 * 1024;
// If no commit comes in this time, the log is hardly growing.
constexpr std::chrono::milliseconds longest_gap{20};

}  // namespace

Checkpoints::Checkpoints(int page_bytes) : pages_apart_(bytes_between_checkpoints / page_bytes) {}

void Checkpoints::after_commit(sqlite3* writer, int pages_in_log) {
  if (pages_in_log < pages_apart_) return;
  int copied = 0;
  // One that fails is tried again after the next commit.
  sqlite3_wal_checkpoint_v2(writer, nullptr, SQLITE_CHECKPOINT_PASSIVE, nullptr, &copied);
  const std::lock_guard lock(mutex_);
  held_back_ = copied < pages_in_log;
  ++tries_;
  tried_.notify_one();
}

void Checkpoints::before_snapshot() {
  std::unique_lock lock(mutex_);
  if (!held_back_) return;
  tried_.wait_for(lock, longest_gap, [this, before = tries_] { return tries_ != before; });
  held_back_ = false;
}

}  // namespace bivouac
