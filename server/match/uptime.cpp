#include "server/match/uptime.hpp"

#include <algorithm>

namespace bivouac {

void Uptime::resume_from(Millis stored) {
  if (stored_) return;
  stored_ = stored;
  stored_at_ = loop_.now();
}

Millis Uptime::now() const { return *stored_ + std::clamp(loop_.now() - stored_at_, Millis{}, 2 * beat); }

std::shared_ptr<void> Uptime::keep_running() {
  auto held = holders_;
  if (!beating_) store_reading();
  return held;
}

void Uptime::store_reading() {
  beating_ = holders_.use_count() > 1;
  if (!beating_) return;
  const auto write = [reading = now()](MatchTables& tables) -> Result<> {
    tables.set_uptime(reading);
    return {};
  };
  store_.transact<void>(write, [this, reading = now(), at = loop_.now()](const Result<>& written) {
    if (written) {
      stored_ = reading;
      stored_at_ = at;
    }
    timer_ = loop_.after(beat, [this] { store_reading(); });
  });
}

}  // namespace bivouac
