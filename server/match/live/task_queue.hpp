#pragma once

#include <functional>
#include <list>
#include <memory>

#include "server/match/live/fault_guard.hpp"
#include "server/match/live/rules_work.hpp"
#include "server/match/model/tables.hpp"

namespace bivouac {

// Runs one match's tasks one at a time, and completes each exactly once. A task is a chain of steps: a step either ends
// in `transact` or `compute`, which name the next, or gives the task's result. A step that throws freezes the match.
class TaskQueue {
 public:
  using Step = std::function<Result<>()>;

  // `owner` is kept alive while a task runs.
  TaskQueue(MatchStore& store, PoolShare& pool, FaultGuard& faults, const std::weak_ptr<void>& owner)
      : store_(store), pool_(pool), faults_(faults), owner_(owner) {}

  [[nodiscard]] bool empty() const { return tasks_.empty(); }

  void push(Step first, Done<> done);
  // Does nothing if a task with this key has yet to start, since that will see whatever this one would.
  void push_unless_waiting(const void* key, Step first, Done<> done = nullptr);

  // The last thing that a step does. The task goes on with `next` when the store has answered.
  template <typename T>
  Result<> transact(std::function<Result<T>(MatchTables&)> work, std::function<Result<>(Result<T>&)> next) {
    store_.transact<T>(std::move(work), [this, alive = owner_.lock(), next = std::move(next)](Result<T> answer) {
      run([&] { return next(answer); });
    });
    suspended_ = true;
    return {};
  }

  // The same, for a task that fails if the work does.
  template <typename T>
  Result<> transact_or_fail(std::function<Result<T>(MatchTables&)> work, std::function<Result<>(const T&)> next) {
    return transact<T>(std::move(work), [next = std::move(next)](Result<T>& answer) {
      return answer ? next(*answer) : failure(answer);
    });
  }

  // Likewise for work of the rules, which goes to the pool if it proves long. It may read the match's position, since
  // only a task replaces that.
  template <typename Work, typename Next>
  Result<> compute(const Work& work, const Next& next) {
    if (auto quick = within_effort(max_effort_on_loop, work)) return next(*std::move(quick));
    using T = decltype(work());
    pool_.run<T>(PoolShare::Turn::next, work,
                 [this, next](std::future<T> result) { run([&] { return next(result.get()); }); });
    suspended_ = true;
    return {};
  }

 private:
  struct Task {
    Step first;
    Done<> done;  // may be empty
    const void* key = nullptr;
  };

  void add(Task task);
  void run(const Step& step);

  MatchStore& store_;
  PoolShare& pool_;
  FaultGuard& faults_;
  const std::weak_ptr<void>& owner_;
  std::list<Task> tasks_;  // the first is running, until its callback has returned
  bool suspended_ = false;
};

}  // namespace bivouac
