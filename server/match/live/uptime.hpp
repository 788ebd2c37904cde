#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "server/match/model/tables.hpp"

namespace bivouac {

// The time that players' clocks are read against. It passes only while a server can commit, so an outage is never
// charged: its reading is stored at each beat, and goes back to the last stored when the database fails. Servers that
// share a database each take the highest reading.
class Uptime {
 public:
  static constexpr Millis beat{2000};
  // While every running clock has long to go. With no clock running, a server alone writes nothing.
  static constexpr Millis slow_beat{60'000};

  Uptime(Loop& loop, MatchStore& store);

  [[nodiscard]] Millis now() const;
  // Takes a reading from the database, if that is ahead.
  void learn(Millis stored);
  // A clock is running.
  void wake();
  // It beats quickly while one of these is held.
  [[nodiscard]] std::shared_ptr<void> keep_close();

  // Called when a reading has been stored after one could not be.
  std::function<void()> on_recovery = [] {};

 private:
  void store_reading();

  Loop& loop_;
  MatchStore& store_;
  Millis stored_{};
  SteadyTime stored_at_;
  Millis period_{};  // it runs at most two of these past `stored_`; zero while it stands still
  std::shared_ptr<char> holders_ = std::make_shared<char>();
  bool storing_ = false;
  bool failing_ = false;
  Timer timer_;
};

}  // namespace bivouac
