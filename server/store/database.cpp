#include "server/store/database.hpp"

#include <algorithm>
#include <iterator>

namespace bivouac {

Database::Database(std::unique_ptr<Sql> sql, Loop& loop)
    : sql_(std::move(sql)), tables_(*sql_), loop_(loop), thread_([this] { serve(); }) {}

Database::~Database() {
  wake_store();
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  work_arrived_.notify_one();
  thread_.join();
}

// What the loop has ready now goes in one group. Waking the store for the first would spend a commit on that one alone.
void Database::enqueue(StoreTask task) {
  if (gathered_.empty()) loop_.post([this] { wake_store(); });
  gathered_.push_back(std::move(task));
}

void Database::wake_store() {
  {
    const std::lock_guard lock(mutex_);
    std::ranges::move(gathered_, std::back_inserter(waiting_));
  }
  gathered_.clear();
  work_arrived_.notify_one();
}

void Database::serve() {
  while (true) {
    auto group = std::make_shared<std::vector<StoreTask>>();
    {
      std::unique_lock lock(mutex_);
      work_arrived_.wait(lock, [this] { return stopping_ || !waiting_.empty(); });
      if (waiting_.empty()) return;
      group->swap(waiting_);
    }
    auto hints = commit_group(tables_, *group);
    for (const StoreTask& task : *group) failures_ += task.stored ? 0 : 1;
    // The tasks are handed over whole: what they captured must be destroyed on the loop.
    loop_.post([this, group = std::move(group), hints = std::move(hints)] { answer(*group, hints); });
  }
}

}  // namespace bivouac
