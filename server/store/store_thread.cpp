#include "server/store/store_thread.hpp"

#include <algorithm>
#include <iterator>

namespace bivouac {

StoreThread::StoreThread(Loop& loop, Run run) : loop_(loop), run_(std::move(run)), thread_([this] { serve(); }) {}

StoreThread::~StoreThread() {
  wake();
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  work_arrived_.notify_one();
  thread_.join();
}

// What the loop has ready now goes in one group. Waking the thread for the first would spend a commit on that alone.
void StoreThread::push(StoreTask task) {
  if (gathered_.empty()) loop_.post([this] { wake(); });
  gathered_.push_back(std::move(task));
}

void StoreThread::wake() {
  {
    const std::lock_guard lock(mutex_);
    std::ranges::move(gathered_, std::back_inserter(waiting_));
  }
  gathered_.clear();
  work_arrived_.notify_one();
}

void StoreThread::serve() {
  while (true) {
    std::vector<StoreTask> tasks;
    {
      std::unique_lock lock(mutex_);
      work_arrived_.wait(lock, [this] { return stopping_ || !waiting_.empty(); });
      if (waiting_.empty()) return;
      tasks.swap(waiting_);
    }
    run_(std::move(tasks));
  }
}

}  // namespace bivouac
