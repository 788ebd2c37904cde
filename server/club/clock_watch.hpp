#pragma once

#include "server/club/tables.hpp"

namespace bivouac {

// Notices when the system's clock has been set. A wait that is stored is stored as a date, so it would otherwise grow
// by as much as the clock went back; and a date that the clock has jumped past would be waited for all the same.
class ClockWatch {
 public:
  static constexpr Millis interval = std::chrono::minutes(1);

  ClockWatch(Loop& loop, ClubStore& store);

 private:
  [[nodiscard]] Millis offset() const { return loop_.now() - loop_.steady_now().time_since_epoch(); }
  void wait();
  void check();

  Loop& loop_;
  ClubStore& store_;
  Millis known_offset_ = offset();
  Timer timer_;
};

}  // namespace bivouac
