#include "server/club/tournaments/entries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "server/base/secrets.hpp"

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

// Before the start, no trace of them is left.
void take_out(Tournament& tournament, Entrant leaver) {
  const int started = rounds_started(tournament);
  if (next_round(tournament) != nullptr) unpair(*tournament.mutable_rounds(started), leaver, started == 0);
  if (started == 0) return tournament.mutable_entrants()->DeleteSubrange(static_cast<int>(leaver), 1);
  Tournament::Entrant& entrant = *tournament.mutable_entrants(static_cast<int>(leaver));
  entrant.set_withdrawn(true);
  entrant.set_unplaced(true);
}

std::vector<Game*> open_games_of(Tournament& tournament, Entrant entrant) {
  std::vector<Game*> games;
  if (round_in_play(tournament) == nullptr) return games;
  for (Game& game : *tournament.mutable_rounds(rounds_started(tournament) - 1)->mutable_games()) {
    if (!decided(game) && plays_in(game, entrant)) games.push_back(&game);
  }
  return games;
}

void forfeit(Game& game, Entrant loser) {
  decide(game, win_for(game.first() == loser ? Side::second : Side::first), api::RESULT_CAUSE_WITHDRAWAL);
}

// In the last round, only one who was paired in it can still come back, for their place in the standings.
bool has_a_round_for(const Tournament& tournament, std::optional<Entrant> entrant) {
  if (next_round(tournament) != nullptr) return true;
  return entrant && std::ranges::any_of(tournament.rounds().rbegin()->games(),
                                        [&](const Game& game) { return plays_in(game, *entrant); });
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
  if (takes_part(tournament, user)) return {};
  if (has_begun(tournament) && !asker.organises) {
    return problem(Code::forbidden, "This tournament has started, so only an organiser can enter you.");
  }
  const auto known = entrant_of(tournament, user);
  if (!has_a_round_for(tournament, known)) {
    return problem(Code::conflict, "The last round has started, so there would be no game left for them to play.");
  }
  if (known) {
    Tournament::Entrant& returning = *tournament.mutable_entrants(static_cast<int>(*known));
    returning.clear_withdrawn();
    returning.clear_unplaced();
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

Result<> withdraw(Tournament& tournament, const MatchStatuses& statuses, UserId user, const Asker& asker) {
  if (!takes_part(tournament, user)) return {};
  if (const auto on = still_on(tournament); !on) return on;
  const Entrant leaver = *entrant_of(tournament, user);
  const std::vector<Game*> games = open_games_of(tournament, leaver);
  const auto askers = [&](const Game* game) { return is_own_game(tournament, *game, statuses, asker.user); };
  if (asker.user != user && std::ranges::any_of(games, askers)) {
    return problem(Code::forbidden,
                   "Nobody rules on their own game, so you cannot withdraw your opponent. Ask another organiser.");
  }
  for (Game* game : games) forfeit(*game, leaver);
  take_out(tournament, leaver);
  if (asker.user != user) {
    log_act(tournament, asker.now, "{} withdrew {}.", {asker.user, user});
  } else if (has_begun(tournament)) {
    log_act(tournament, asker.now, "{} withdrew.", {user});
  }
  return {};
}

void withdraw_leaver(Tournament& tournament, const MatchStatuses& statuses, UserId user, const Asker& asker) {
  if (!takes_part(tournament, user) || is_over(tournament)) return;
  const Entrant leaver = *entrant_of(tournament, user);
  for (Game* game : open_games_of(tournament, leaver)) {
    const bool askers = asker.user != user && is_own_game(tournament, *game, statuses, asker.user);
    if (!askers && !is_in_play(*game, statuses)) forfeit(*game, leaver);
  }
  take_out(tournament, leaver);
  if (asker.user != user) {
    log_act(tournament, asker.now, "{} put {} out of the club, and so out of the tournament.", {asker.user, user});
  } else if (has_begun(tournament)) {
    log_act(tournament, asker.now, "{} left the club, and so the tournament.", {user});
  }
}

}  // namespace bivouac::tournament
