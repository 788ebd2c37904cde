#pragma once

#include <vector>

#include "server/match/live/match_core.hpp"

namespace bivouac {

// In a larger audience, comings and goings are announced together, or each would cost a frame to everyone.
inline constexpr std::size_t small_audience = 32;

// Who is connected to a match, here and on other servers, and the frame that says so beside the clocks.
class Presence {
 public:
  explicit Presence(MatchCore& match) : match_(match) {}

  [[nodiscard]] Attendance attendance() const;
  // The users who are connected in a seat, on any server.
  void players_present(Done<std::vector<UserId>> done);

  [[nodiscard]] Frame frame(bool with_clocks) const;
  // Corrects the audience, who have been counting down while the clocks stood still.
  void tell_time() const;
  // Somebody has come or gone here. A newcomer has been told already.
  void audience_changed(const Watcher* newcomer = nullptr);

  // Stores who is here, and reads who is elsewhere.
  void exchange();
  // Does that if the database differs from what this server knows.
  void compare_with(const MatchVersion& stored);

 private:
  void announce(const Watcher* newcomer = nullptr);

  MatchCore& match_;
  Attendance elsewhere_;
  Attendance stored_here_;  // what the other servers know of this one
  Timer announce_timer_;
};

}  // namespace bivouac
