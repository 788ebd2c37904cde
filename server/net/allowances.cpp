#include "server/net/allowances.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bivouac {

Result<> Bucket::spend(const Rate& rate, Millis now) {
  // The upper bound forgives a clock that was set back.
  const Millis whole = rate.burst * rate.refill;
  full_at_ = std::clamp(full_at_, now, now + whole);
  const Millis early = full_at_ + rate.refill - now - whole;
  if (early > Millis(0)) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(early).count();
    return problem(Code::rate_limited, fmt::format("Too many {}. Try again in {} s.", rate.what, seconds));
  }
  full_at_ += rate.refill;
  return {};
}

Allowances::Allowances(Loop& loop, bool lifted) : loop_(loop), lifted_(lifted) { forget_idle(); }

Result<> Allowances::spend(const Rate& rate, Bucket& bucket) const {
  return lifted_ ? Result<>() : bucket.spend(rate, loop_.now());
}

Result<> Allowances::spend(const Rate& rate, const std::string& holder) {
  return lifted_ ? Result<>() : spend(rate, buckets_[&rate][holder]);
}

Result<std::shared_ptr<void>> Allowances::take(const Quota& quota, const std::string& holder) {
  if (lifted_) return nullptr;
  std::shared_ptr<char>& place = places_[&quota][holder];
  if (!place) place = std::make_shared<char>();
  if (place.use_count() > quota.most) {
    return problem(Code::rate_limited, fmt::format("Too many {}: the limit is {}.", quota.what, quota.most));
  }
  return place;
}

void Allowances::forget_idle() {
  const Millis now = loop_.now();
  for (auto& [rate, buckets] : buckets_)
    std::erase_if(buckets, [now](const auto& entry) { return entry.second.full(now); });
  for (auto& [quota, places] : places_)
    std::erase_if(places, [](const auto& entry) { return entry.second.use_count() == 1; });
  forget_timer_ = loop_.after(std::chrono::minutes(1), [this] { forget_idle(); });
}

}  // namespace bivouac
