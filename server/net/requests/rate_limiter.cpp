#include "server/net/requests/rate_limiter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/base/wait_in_words.hpp"

namespace bivouac {

Result<> Bucket::spend(const Rate& rate, SteadyTime now, int count) {
  // The upper bound limits a debt.
  const Millis whole = rate.burst * rate.refill;
  full_at_ = std::clamp<FineTime>(full_at_, now, now + 2 * whole);
  const Micros early = full_at_ + count * rate.refill - now - whole;
  if (early > Millis(0))
    return problem(Code::rate_limited, fmt::format("Too many {}. Try again in {}.", rate.what, wait_in_words(early)));
  full_at_ += count * rate.refill;
  return {};
}

RateLimiter::RateLimiter(Loop& loop, bool lifted) : loop_(loop), lifted_(lifted) { forget_idle(); }

Result<> RateLimiter::spend(const Rate& rate, Bucket& bucket, int count) {
  auto allowed = lifted_ ? Result<>() : bucket.spend(rate, loop_.steady_now(), count);
  if (!allowed) ++refusals_;
  return allowed;
}

Result<> RateLimiter::may_work(const std::string& address, Bucket* socket) {
  if (lifted_) return {};
  if (auto allowed = socket == nullptr ? Result<>() : spend(limit::work_of_socket, *socket, 0); !allowed)
    return allowed;
  return spend(limit::work_of_address, buckets_[&limit::work_of_address][address], 0);
}

void RateLimiter::charge(const std::string& address, Bucket* socket, Micros used) {
  if (lifted_) return;
  buckets_[&limit::work_of_address][address].charge(limit::work_of_address, loop_.steady_now(), used);
  if (socket != nullptr) socket->charge(limit::work_of_socket, loop_.steady_now(), used);
}

RateLimiter::Meter::Meter(RateLimiter& limiter, const std::string& address, Bucket* socket)
    : limiter_(limiter), socket_(socket) {
  if (limiter_.lifted_ || std::exchange(limiter_.metering_, true)) return;
  address_ = &limiter_.buckets_[&limit::work_of_address][address];
  started_ = limiter_.loop_.busy_time();
}

RateLimiter::Meter::~Meter() {
  if (address_ == nullptr) return;
  limiter_.metering_ = false;
  const Micros used = limiter_.loop_.busy_time() - started_;
  address_->charge(limit::work_of_address, limiter_.loop_.steady_now(), used);
  if (socket_ != nullptr) socket_->charge(limit::work_of_socket, limiter_.loop_.steady_now(), used);
}

Result<> RateLimiter::spend(const Rate& rate, const std::string& holder) {
  return lifted_ ? Result<>() : spend(rate, buckets_[&rate][holder]);
}

Result<std::shared_ptr<void>> RateLimiter::take(const Quota& quota, const std::string& holder) {
  if (lifted_) return nullptr;
  std::shared_ptr<char>& place = places_[&quota][holder];
  if (!place) place = std::make_shared<char>();
  if (place.use_count() > quota.most) {
    ++refusals_;
    return problem(Code::rate_limited, fmt::format("Too many {}: the limit is {}.", quota.what, quota.most));
  }
  return place;
}

void RateLimiter::forget_idle() {
  const SteadyTime now = loop_.steady_now();
  for (auto& [rate, buckets] : buckets_)
    std::erase_if(buckets, [now](const auto& entry) { return entry.second.full(now); });
  for (auto& [quota, places] : places_)
    std::erase_if(places, [](const auto& entry) { return entry.second.use_count() == 1; });
  forget_timer_ = loop_.after(std::chrono::minutes(1), [this] { forget_idle(); });
}

}  // namespace bivouac
