#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "server/match/live/match_event.hpp"

namespace bivouac {

// The job that makes some server look at a match, for a deadline or for a bot whose server has gone. Its subject is
// the match's id.
inline constexpr std::string_view match_job = "match";

// The holders of these seats, which are a bit each.
std::vector<UserId> users_in(const saved::Header& header, std::uint64_t seats);
// Whether a side waits for nobody but bots.
bool awaits_bot(const Position& position);
// When a server must next look at the match.
std::optional<Millis> match_job_due(const Position& position, Moment moment, Millis bot_pace);

// All that one transition puts into the database.
struct MatchCommit {
  struct Setting {
    Moment moment;
    Millis bot_pace;
    bool shared;
    std::uint64_t seats_attentive = 0;
  };

  // `before` is null for a new match.
  MatchCommit(Transition made, const Position* before, const Setting& setting);

  // Both give false if another writer came first.
  bool create(MatchTables& tables) const;
  bool commit(MatchTables& tables, MatchKey match) const;

  Transition transition;

 private:
  void follow_up(MatchTables& tables) const;

  MatchWrite write_;
  std::optional<Millis> job_due_;
  bool shared_;
  bool news_for_all_;
};

}  // namespace bivouac
