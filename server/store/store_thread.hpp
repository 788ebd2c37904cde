#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "server/base/loop.hpp"
#include "server/store/commit_group.hpp"

namespace bivouac {

// A thread that takes the loop's tasks in order: each time, all that arrived while it was busy.
class StoreThread {
 public:
  using Run = std::function<void(std::vector<StoreTask>)>;

  StoreThread(Loop& loop, Run run);
  // Finishes the work that it has been given.
  ~StoreThread();

  void push(StoreTask task);

 private:
  void wake();
  void serve();

  Loop& loop_;
  Run run_;
  std::vector<StoreTask> gathered_;  // the loop's own
  std::mutex mutex_;
  std::condition_variable work_arrived_;
  std::vector<StoreTask> waiting_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace bivouac
