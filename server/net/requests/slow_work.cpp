#include "server/net/requests/slow_work.hpp"

#include "server/base/completion.hpp"

namespace bivouac {

void SlowWork::run_in_turn(std::function<void(const Done<>&)> work, Done<> done) const {
  queue.hold(address, [*this, work = std::move(work), done = std::move(done)] {
    const Done<> finish = exactly_once<void>(context.loop, [*this, done](const Result<>& result) {
      queue.release(address);
      done(result);
    });
    const auto allowed = context.limiter.may_work(address, socket);
    allowed ? work(finish) : finish(allowed);
  });
}

void SlowWork::run_on_pool(std::function<Result<>()> work, Done<> done) const {
  const auto used = std::make_shared<Micros>();
  const auto timed = [&loop = context.loop, used, work = std::move(work)] {
    const Micros started = loop.busy_time();
    Result<> result = work();
    *used = loop.busy_time() - started;
    return result;
  };
  bivouac::run_on_pool<void>(context.loop, timed, [*this, used, done = std::move(done)](const Result<>& result) {
    context.limiter.charge(address, socket, *used);
    done(result);
  });
}

}  // namespace bivouac
