#pragma once

#include "server/match/live/advisor.hpp"
#include "server/match/live/audience/presence.hpp"

namespace bivouac {

// Plays a match's bots, one order at a time, at a pace that its audience can follow.
class BotDriver {
 public:
  BotDriver(MatchCore& match, Advisor& advisor, const Presence& presence, CommitChange commit)
      : match_(match),
        advisor_(advisor),
        presence_(presence),
        commit_(std::move(commit)),
        plays_here_(!match.context.store.shared()) {}

  [[nodiscard]] bool busy() const { return busy_; }
  // Among several servers, the one that committed last plays the bots.
  void play_here(bool here) { plays_here_ = here; }
  void note_step(const saved::Step& step) { last_step_was_seen_ = seen_by_others(match_.position, step); }
  // Starts on the next order of a bot, if one is awaited.
  void wake();

 private:
  [[nodiscard]] Millis pause_before_order() const;
  void think(SeatIndex seat);
  void choose(SeatIndex seat, const Done<>& thought);
  void give(SeatIndex seat, std::uint32_t seen, const api::Order& order);
  void carry_on(const Result<>& result);

  MatchCore& match_;
  Advisor& advisor_;
  const Presence& presence_;
  CommitChange commit_;
  bool plays_here_;
  bool busy_ = false;
  bool last_step_was_seen_ = false;
  Timer timer_;
};

}  // namespace bivouac
