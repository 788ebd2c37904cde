#include "server/net/socket/socket_budget.hpp"

#include "server/base/completion.hpp"

namespace bivouac {
namespace {

constexpr Millis cool_off_time{100};

}  // namespace

void SocketBudget::admit_frame(Done<> handle) {
  queues_.quick.take(address_, [this, handle = std::move(handle)] {
    auto allowed = context_.limiter.spend(limit::frames_of_socket, frames_);
    if (allowed) allowed = may_work();
    const auto metered = meter();
    contain([&] { handle(allowed); });
  });
}

void SocketBudget::run_slowly(std::function<void(const Done<>&)> work, Done<> done) {
  queues_.slow.hold(address_, [this, work = std::move(work), done = std::move(done)] {
    const Done<> finish = exactly_once<void>(context_.loop, [this, done](const Result<>& result) {
      queues_.slow.release(address_);
      done(result);
    });
    const auto allowed = may_work();
    allowed ? work(finish) : finish(allowed);
  });
}

void SocketBudget::run_on_pool(std::function<Result<>()> work, Done<> done) {
  const auto used = std::make_shared<Micros>();
  const auto timed = [&loop = context_.loop, used, work = std::move(work)] {
    const Micros started = loop.busy_time();
    Result<> result = work();
    *used = loop.busy_time() - started;
    return result;
  };
  bivouac::run_on_pool<void>(context_.loop, timed, [this, used, done = std::move(done)](const Result<>& result) {
    context_.limiter.charge(address_, &work_, *used);
    done(result);
  });
}

void SocketBudget::cool_off(std::function<void()> then) {
  cool_off_timer_ = context_.loop.after(cool_off_time, std::move(then));
}

}  // namespace bivouac
