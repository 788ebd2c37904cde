#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>

struct sqlite3;

namespace bivouac {

// Copies SQLite's log into the file, so that the log can start again. No open snapshot may be older than the last
// commit for that, so queries that follow one another without a gap would let the log grow for ever. A commit never
// waits for them: they leave a gap instead.
class Checkpoints {
 public:
  explicit Checkpoints(int page_bytes);

  // On the writer's thread.
  void after_commit(sqlite3* writer, int pages_in_log);
  // On the reader's.
  void before_snapshot();

 private:
  int pages_apart_;
  std::mutex mutex_;
  std::condition_variable tried_;
  std::uint64_t tries_ = 0;
  bool held_back_ = false;
};

}  // namespace bivouac
