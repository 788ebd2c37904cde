#include "server/match/live/task_queue.hpp"

#include <algorithm>

namespace bivouac {

void TaskQueue::push(Step first, Done<> done) { add({std::move(first), std::move(done)}); }

void TaskQueue::push_unless_waiting(const void* key, Step first, Done<> done) {
  const auto has_key = [key](const Task& task) { return task.key == key; };
  if (tasks_.empty() || std::none_of(tasks_.rbegin(), std::prev(tasks_.rend()), has_key))
    add({std::move(first), std::move(done), key});
}

void TaskQueue::add(Task task) {
  tasks_.push_back(std::move(task));
  if (tasks_.size() == 1) run(tasks_.front().first);
}

// A loop and not recursion, since a long queue of tasks may each finish at once.
void TaskQueue::run(const Step& step) {
  const auto alive = owner_.lock();
  suspended_ = false;
  for (Result<> result = faults_.run(step); !suspended_; result = faults_.run(tasks_.front().first)) {
    if (const Done<>& done = tasks_.front().done) contain([&] { done(result); });
    tasks_.pop_front();
    if (tasks_.empty()) return;
  }
}

}  // namespace bivouac
