#include "server/match/live/audience/side_task.hpp"

#include "server/base/completion.hpp"

namespace bivouac {

void SideTask::ask(Done<> done) {
  if (done) waiting_.push_back(std::move(done));
  asked_ = true;
  if (std::exchange(running_, true)) return;
  ++match_.side_tasks;
  start_soon();
}

void SideTask::start_soon() {
  match_.context.loop.post([this, alive = match_.owner.lock()] { contain([this] { start(); }); });
}

void SideTask::start() {
  asked_ = false;
  // The match may hold this callback, which so must not hold the match.
  const auto over = [this, owner = match_.owner, waiters = std::exchange(waiting_, {})](const Result<>& result) {
    const auto alive = owner.lock();
    if (!alive) return;
    for (const Done<>& waiter : waiters) contain([&] { waiter(result); });
    finish();
  };
  work_(exactly_once<void>(match_.context.loop, over));
}

void SideTask::finish() {
  if (asked_) return start_soon();
  running_ = false;
  --match_.side_tasks;
}

}  // namespace bivouac
