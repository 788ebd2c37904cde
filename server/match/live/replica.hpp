#pragma once

#include <functional>
#include <span>

#include "server/match/live/audience/side_task.hpp"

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

  // Each of these two ends a step of the running task, which goes on with `next`.
  Result<> reload(Step next);
  Result<> reload_if_behind(const Step& next) { return may_be_behind() ? reload(next) : next(); }

  // For a query: gives the stored match's revision, or this copy's if no other server can have changed it.
  [[nodiscard]] std::function<std::uint32_t(MatchTables&)> revision_reader() const;
  // Calls back once this copy is of that revision or a later one. Only if it is not does that wait among the tasks.
  void reach(std::uint32_t revision, Done<> done);
  // Calls back once this copy has all that any server had committed.
  void bring_up_to_date(Done<> done);
  // Brings the match level with the database, and keeps trying until that works.
  void resync();
  // The stored match has changed.
  void refresh();

 private:
  void catch_up_with(const StoredMatch& stored, Result<Position> next, bool from_elsewhere);
  [[nodiscard]] bool lacks(std::uint32_t revision) const;
  void check(const Done<>& over);
  void retry_after(const Result<>& result);

  MatchCore& match_;
  Adopt adopt_;
  bool in_doubt_ = false;
  Timer retry_timer_;
  SideTask checking_{match_, [this](const Done<>& over) { check(over); }};
};

}  // namespace bivouac
