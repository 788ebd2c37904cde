// The rules count their work, so that a caller can give up on what proves long, and do it again where there is time.
// The count never changes a result.
#pragma once

#include <cstdint>
#include <functional>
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

// While it lives, the rules call `take_break` on this thread each time that they have spent so much effort.
class Breaks {
 public:
  Breaks(Effort interval, std::function<void()> take_break)
      : interval_(interval), take_break_(std::move(take_break)), outer_(std::exchange(current_, this)) {
    until_next_ = interval;
  }
  Breaks(const Breaks&) = delete;
  Breaks& operator=(const Breaks&) = delete;
  ~Breaks() {
    current_ = outer_;
    count_anew();
  }

 private:
  friend void exert(Effort effort);

  static void count_anew() { until_next_ = current_ != nullptr ? current_->interval_ : EffortLimit::none; }
  [[gnu::noinline]] static void take() {
    count_anew();
    if (current_ != nullptr) current_->take_break_();
  }

  static inline thread_local Breaks* current_ = nullptr;
  static inline thread_local Effort until_next_ = EffortLimit::none;
  Effort interval_;
  std::function<void()> take_break_;
  Breaks* outer_;
};

// It belongs in whatever a scenario file or an order can make the rules do many times over.
inline void exert(Effort effort) {
  EffortLimit::left_ -= effort;
  if (EffortLimit::left_ < 0) throw OutOfEffort{};
  Breaks::until_next_ -= effort;
  if (Breaks::until_next_ < 0) Breaks::take();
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
