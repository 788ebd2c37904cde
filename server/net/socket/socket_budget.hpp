#pragma once

#include <functional>
#include <string>

#include "server/net/requests/slow_work.hpp"

namespace bivouac {

// Decides when a socket's work may run, and charges it and its address for the time. Whoever gives it a callback keeps
// it alive until that is called.
class SocketBudget {
 public:
  SocketBudget(RequestContext& context, AddressQueues& queues, const std::string& address)
      : context_(context), queues_(queues), address_(address) {}

  // Charges for the loop's time while it lives.
  [[nodiscard]] RateLimiter::Meter meter() { return {context_.limiter, address_, &work_}; }

  // Counts a frame, and calls `handle` in the address's turn with whether it is within the limits.
  void admit_frame(Done<> handle);
  // Runs `work` in the address's slow queue, unless by then its time is used up.
  void run_slowly(std::function<void(const Done<>&)> work, Done<> done);
  void run_on_pool(std::function<Result<>()> work, Done<> done);
  // For a client over its rate, which is then not read for a while, so that refusing it costs the others nothing.
  void cool_off(std::function<void()> then);
  void close() { cool_off_timer_.reset(); }

 private:
  SlowWork slow_work() { return {context_, queues_.slow, address_, &work_}; }
  Result<> may_work() { return context_.limiter.may_work(address_, &work_); }

  RequestContext& context_;
  AddressQueues& queues_;
  const std::string& address_;
  Bucket frames_;
  Bucket work_;
  Timer cool_off_timer_;
};

}  // namespace bivouac
