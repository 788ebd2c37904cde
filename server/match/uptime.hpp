#pragma once

#include <memory>
#include <optional>

#include "server/match/loop.hpp"
#include "server/match/tables.hpp"

namespace bivouac {

// The time that players' clocks are read against. It passes only while the server can commit, so an outage is never
// charged: its reading is stored at each beat, and it runs at most two beats past the last that was stored.
class Uptime {
 public:
  static constexpr Millis beat{2000};

  Uptime(Loop& loop, MatchStore& store) : loop_(loop), store_(store) {}

  // The reading in the database, which counts only the first time.
  void resume_from(Millis stored);
  [[nodiscard]] Millis now() const;
  // It beats only while one of these is held, so a server with no running clock writes nothing.
  [[nodiscard]] std::shared_ptr<void> keep_running();

 private:
  void store_reading();

  Loop& loop_;
  MatchStore& store_;
  std::optional<Millis> stored_;
  Millis stored_at_{};
  std::shared_ptr<char> holders_ = std::make_shared<char>();
  bool beating_ = false;
  Timer timer_;
};

}  // namespace bivouac
