#pragma once

#include <functional>
#include <span>

#include "server/match/live/match_core.hpp"

namespace bivouac {

// Keeps a match's copy level with the database, after a commit that failed or another server's.
class Replica {
 public:
  using Step = TaskQueue::Step;
  // Takes a newer position, the steps that led to it, and whether they must be another server's.
  using Adopt = std::function<void(Position, std::span<const saved::Step>, bool from_elsewhere)>;

  Replica(MatchCore& match, Adopt adopt) : match_(match), adopt_(std::move(adopt)) {}

  // A commit has failed or lost a race, so the database may be ahead.
  void doubt() { in_doubt_ = true; }
  [[nodiscard]] bool in_doubt() const { return in_doubt_; }
  [[nodiscard]] bool may_be_behind() const;

  // Each of these three ends a step of the running task, which goes on with `next`.
  Result<> reload(Step next);
  Result<> reload_if_in_doubt(const Step& next) { return in_doubt_ ? reload(next) : next(); }
  Result<> reload_if_behind(const Step& next) { return may_be_behind() ? reload(next) : next(); }

  // Calls back once this copy has all that any server had committed.
  void bring_up_to_date(Done<> done);
  // Brings the match and its watchers level with the database, and keeps trying until that works.
  void resync();
  // The stored match has changed.
  void refresh();

 private:
  void catch_up_with(const StoredMatch& stored, Result<Position> next, bool from_elsewhere);
  Result<> send_what_was_missed();
  void retry_after(const Result<>& result);

  MatchCore& match_;
  Adopt adopt_;
  bool in_doubt_ = false;
  Timer retry_timer_;
};

}  // namespace bivouac
