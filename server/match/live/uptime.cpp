#include "server/match/live/uptime.hpp"

#include <algorithm>

namespace bivouac {

Uptime::Uptime(Loop& loop, MatchStore& store) : loop_(loop), store_(store) {
  store.change_hints.listen([this](const ChangeHint& hint) {
    if (hint.kind != ChangeHint::Kind::outage || period_ == Millis{}) return;
    period_ = {};
    store_reading();
  });
  store_reading();
}

Millis Uptime::now() const { return stored_ + std::clamp(loop_.steady_now() - stored_at_, Millis{}, 2 * period_); }

void Uptime::learn(Millis stored) {
  if (stored <= now()) return;
  stored_ = stored;
  stored_at_ = loop_.steady_now();
}

void Uptime::wake() {
  if (!timer_) store_reading();
}

std::shared_ptr<void> Uptime::keep_close() {
  auto held = holders_;
  if (!timer_ || period_ == slow_beat) store_reading();
  return held;
}

void Uptime::store_reading() {
  if (std::exchange(storing_, true)) return;
  timer_.reset();
  using Stored = std::pair<Millis, bool>;
  const auto write = [reading = now()](MatchTables& tables) {
    return Stored{tables.raise_uptime(reading), tables.any_timed()};
  };
  store_.transact<Stored>(write, [this, reading = now(), at = loop_.steady_now()](const Result<Stored>& stored) {
    storing_ = false;
    const bool close = holders_.use_count() > 1;
    period_ = {};
    if (stored && (close || stored->second || store_.shared())) period_ = close ? beat : slow_beat;
    if (stored && reading >= stored_) {
      stored_ = reading;
      stored_at_ = at;
    }
    if (stored) learn(stored->first);
    if (!stored || period_ != Millis{}) timer_ = loop_.after(stored ? period_ : beat, [this] { store_reading(); });
    if (std::exchange(failing_, !stored) && stored) on_recovery();
  });
}

}  // namespace bivouac
