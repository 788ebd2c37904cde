#include "server/club/tournaments/entries.hpp"

#include <fmt/format.h>

#include <cstring>

#include "server/base/secrets.hpp"
#include "server/club/tournaments/rounds.hpp"

namespace bivouac::tournament {
namespace {

std::uint32_t draw_lot() {
  std::uint32_t lot = 0;
  std::memcpy(&lot, random_bytes(sizeof lot).data(), sizeof lot);
  return lot;
}

// The next round has games only if an organiser has paired it. `shift` closes the gap left by an entrant who is erased.
void unpair(Round& round, Entrant leaver, bool shift) {
  const auto games = round.games();
  const auto place = [&](Entrant entrant) { return shift && entrant > leaver ? entrant - 1 : entrant; };
  round.clear_games();
  for (int index = 0; index < games.size(); index += games_of_a_pairing) {
    if (!plays_in(games[index], leaver)) add_pairing(round, place(games[index].first()), place(games[index].second()));
  }
}

}  // namespace

Result<> still_on(const Tournament& tournament) {
  if (!is_over(tournament)) return {};
  const bool finished = tournament.stage() == api::TOURNAMENT_STAGE_FINISHED;
  return problem(Code::conflict, finished ? "This tournament has finished." : "This tournament was called off.");
}

Result<> room_for(api::TournamentFormat format, int entrants) {
  const bool round_robin = format == api::TOURNAMENT_FORMAT_ROUND_ROBIN;
  const int most = round_robin ? max_round_robin_entrants : max_entrants;
  if (entrants <= most) return {};
  return problem(Code::conflict,
                 fmt::format("A {} can have at most {} entrants.", round_robin ? "round robin" : "tournament", most));
}

Result<> enter(Tournament& tournament, UserId user, const Asker& asker) {
  if (const auto on = still_on(tournament); !on) return on;
  const auto known = entrant_of(tournament, user);
  if (known && !entrant_at(tournament, *known).withdrawn()) return {};
  if (has_begun(tournament) && !asker.organises) {
    return problem(Code::forbidden, "This tournament has started, so only an organiser can enter you.");
  }
  if (known) {
    tournament.mutable_entrants(static_cast<int>(*known))->set_withdrawn(false);
    log_act(tournament, asker.now, "{} let {} back in.", {asker.user, user});
    return {};
  }
  if (has_begun(tournament) && has_format(tournament, api::TOURNAMENT_FORMAT_ROUND_ROBIN)) {
    return problem(Code::conflict, "A round robin takes no late entries, since they could not meet everyone.");
  }
  if (const auto room = room_for(tournament.settings().format(), tournament.entrants_size() + 1); !room) return room;
  Tournament::Entrant& entrant = *tournament.add_entrants();
  entrant.set_user(user);
  entrant.set_lot(draw_lot());
  if (has_begun(tournament)) {
    log_act(tournament, asker.now, "{} accepted a late entry from {}.", {asker.user, user});
  } else if (asker.user != user) {
    log_act(tournament, asker.now, "{} entered {}.", {asker.user, user});
  }
  return {};
}

Result<> withdraw(Tournament& tournament, UserId user, const Asker& asker) {
  const auto leaver = entrant_of(tournament, user);
  if (!leaver || entrant_at(tournament, *leaver).withdrawn()) return {};
  if (const auto on = still_on(tournament); !on) return on;
  const int started = rounds_started(tournament);
  if (next_round(tournament) != nullptr) unpair(*tournament.mutable_rounds(started), *leaver, started == 0);
  if (started == 0) {
    tournament.mutable_entrants()->DeleteSubrange(static_cast<int>(*leaver), 1);
  } else {
    tournament.mutable_entrants(static_cast<int>(*leaver))->set_withdrawn(true);
    forfeit_withdrawn(tournament, *tournament.mutable_rounds(started - 1));
  }
  if (asker.user != user) {
    log_act(tournament, asker.now, "{} withdrew {}.", {asker.user, user});
  } else if (started > 0) {
    log_act(tournament, asker.now, "{} withdrew.", {user});
  }
  return {};
}

}  // namespace bivouac::tournament
