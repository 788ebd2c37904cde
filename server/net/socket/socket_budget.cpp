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
  slow_work().run_in_turn(std::move(work), std::move(done));
}

void SocketBudget::run_on_pool(std::function<Result<>()> work, Done<> done) {
  slow_work().run_on_pool(std::move(work), std::move(done));
}

void SocketBudget::cool_off(std::function<void()> then) {
  cool_off_timer_ = context_.loop.after(cool_off_time, std::move(then));
}

}  // namespace bivouac
