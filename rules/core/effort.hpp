// The rules count their work, so that a caller can give up on what proves long, and do it again where there is time.
// The count never changes a result.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <utility>

namespace bivouac {

// One is about what it takes to test a point against an edge.
using Effort = std::int64_t;

// It is no std::exception, so that nothing takes it for a fault.
struct OutOfEffort {};

// What this thread may spend, for as long as it lives. That counts against an outer limit too.
class EffortLimit {
 public:
  static constexpr Effort none = std::numeric_limits<Effort>::max();

  explicit EffortLimit(Effort limit = none) : limit_(limit), outer_(std::exchange(left_, limit)) {}
  EffortLimit(const EffortLimit&) = delete;
  EffortLimit& operator=(const EffortLimit&) = delete;
  ~EffortLimit() { left_ = outer_ - spent(); }

  [[nodiscard]] Effort spent() const { return limit_ - left_; }

 private:
  friend void exert(Effort effort);

  static inline thread_local Effort left_ = none;
  Effort limit_;
  Effort outer_;
};

// It belongs in whatever a scenario file or an order can make the rules do many times over.
inline void exert(Effort effort) {
  EffortLimit::left_ -= effort;
  if (EffortLimit::left_ < 0) throw OutOfEffort{};
}

// Gives nothing if the work needs more. It may be broken off anywhere, so it must change nothing outside itself.
template <typename Work>
auto within_effort(Effort most, const Work& work) -> std::optional<decltype(work())> {
  const EffortLimit limit(most);
  try {
    return work();
  } catch (const OutOfEffort&) {
    return std::nullopt;
  }
}

}  // namespace bivouac
