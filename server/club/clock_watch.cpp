#include "server/club/clock_watch.hpp"

#include <spdlog/spdlog.h>

namespace bivouac {
namespace {

// The two clocks are not read at the same instant.
constexpr Millis least_clock_jump{1000};

}  // namespace

ClockWatch::ClockWatch(Loop& loop, ClubStore& store) : loop_(loop), store_(store) { wait(); }

void ClockWatch::wait() {
  timer_ = loop_.after(interval, [this] { check(); });
}

// Each server that shares the database does this. A wait that ends early does no harm, as every job looks again.
void ClockWatch::check() {
  const Millis jump = offset() - known_offset_;
  if (std::chrono::abs(jump) < least_clock_jump) return wait();
  spdlog::warn("the system's clock was set {} by {} s", jump < Millis{} ? "back" : "forward",
               std::chrono::round<std::chrono::seconds>(std::chrono::abs(jump)).count());
  const auto adjust = [jump, now = loop_.now()](ClubTables& tables) -> Result<> {
    if (jump < Millis{}) tables.waits().bring_forward(-jump);
    tables.matches().notify({ChangeHint::Kind::jobs, std::to_string(now.count())});
    return {};
  };
  store_.transact<void>(adjust, [this, jump](const Result<>& adjusted) {
    if (adjusted) known_offset_ += jump;
    wait();
  });
}

}  // namespace bivouac
