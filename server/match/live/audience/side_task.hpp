#pragma once

#include <functional>
#include <vector>

#include "server/match/live/match_core.hpp"

namespace bivouac {

// Work for a match's audience, which runs beside its queue of tasks so that no order waits for it. However often it is
// asked for during a run, one more run serves them all.
class SideTask {
 public:
  // It calls `over` at its end. A callback that it gives to the loop or the store must keep the match alive.
  using Work = std::function<void(const Done<>& over)>;

  SideTask(MatchCore& match, Work work) : match_(match), work_(std::move(work)) {}

  // `done` gets the result of a run that begins after this call.
  void ask(Done<> done = nullptr);

 private:
  void start_soon();
  void start();
  void finish();

  MatchCore& match_;
  Work work_;
  std::vector<Done<>> waiting_;
  bool asked_ = false;
  bool running_ = false;
};

}  // namespace bivouac
