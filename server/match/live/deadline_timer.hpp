#pragma once

#include <memory>
#include <optional>

#include "server/match/live/replica.hpp"

namespace bivouac {

// Waits for a match's next deadline, if that is near, and commits what follows from it.
class DeadlineTimer {
 public:
  DeadlineTimer(MatchCore& match, Replica& replica, CommitChange commit)
      : match_(match), replica_(replica), commit_(std::move(commit)) {}

  [[nodiscard]] bool waiting() const { return timer_ != nullptr; }
  // For the position as it now stands.
  void set();
  // Commits what follows from a deadline that has passed, if one has.
  void meet(Done<> done);
  // So that an order which comes after the deadline, but before the timer, does not get in first.
  void meet_if_due();
  // For a match that has frozen: nobody may lose it on time.
  void stop_clocks();

 private:
  std::optional<Millis> time_to_deadline();
  void clear();

  MatchCore& match_;
  Replica& replica_;
  CommitChange commit_;
  Timer timer_;
  std::shared_ptr<void> uptime_held_;
};

}  // namespace bivouac
