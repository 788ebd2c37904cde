#include "server/match/model/teamwork.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace bivouac {
namespace {

constexpr saved::Readiness at_work = saved::READINESS_UNSPECIFIED;

bool said_ready(const Position& position, SeatIndex seat) {
  const saved::Readiness readiness = position.progress.teamwork().readiness(seat);
  return readiness == saved::READINESS_READY || readiness == saved::READINESS_READY_FOR_TURN;
}

void set_readiness(Position& position, SeatIndex seat, saved::Readiness readiness) {
  position.progress.mutable_teamwork()->set_readiness(seat, readiness);
}

// Whether the seat's side is in a phase of its own, and not waiting or answering a question.
bool in_phase(const Position& position, SeatIndex seat) {
  return position.progress.awaited(index_of(position.side(seat))) && !position.state->status().question;
}

bool awaits_teammate(const Position& position, SeatIndex seat) {
  return std::ranges::any_of(seats_of(*position.header, position.side(seat)),
                             [&](SeatIndex other) { return other != seat && position.awaits(other); });
}

Ruled<TeamOrder> read_not_ready(const Position& position, SeatIndex seat) {
  if (!in_phase(position, seat)) return refuse("T3", "Your side is not in a phase of its own.");
  return TeamOrder{.readiness = at_work};
}

// T5.
Ruled<TeamOrder> read_undo(const Position& position, SeatIndex seat, const api::Order& order) {
  if (in_phase(position, seat) && said_ready(position, seat)) return TeamOrder{.readiness = at_work};
  const auto last = position.undo_seat(position.viewer(seat));
  if (last && *last != seat) {
    return refuse("T5", "Your side's last step was a teammate's, and only they can take it back.");
  }
  return TeamOrder{order, at_work};
}

// T3.
Ruled<TeamOrder> read_ready(const Position& position, SeatIndex seat, const api::View& view, const api::Order& order) {
  const OpenRules& rules = position.open_rules();
  const bool for_turn = rules.teams().purpose(order) == Purpose::ends_turn;
  if (const auto legal = rules.preview(view, position.seat(seat), order); !legal) return std::unexpected(legal.error());
  const saved::Readiness readiness = for_turn ? saved::READINESS_READY_FOR_TURN : saved::READINESS_READY;
  if (awaits_teammate(position, seat)) return TeamOrder{rules.teams().own_part(order), readiness};

  const auto wants_later_phases = [&](SeatIndex other) {
    return other != seat && position.progress.teamwork().readiness(other) != saved::READINESS_READY_FOR_TURN;
  };
  if (for_turn && std::ranges::any_of(seats_of(*position.header, position.side(seat)), wants_later_phases)) {
    return TeamOrder{rules.teams().closing_order(view), readiness};
  }
  return TeamOrder{order, readiness};
}

// T4: a phase or a question waits for the seats that have something to do in it, and always for somebody. A phase
// that nobody wants falls to whoever opened it, since they are at the table.
void call_seats(Position& position, Side side, std::optional<SeatIndex> opener = {}) {
  const std::vector<SeatIndex> seats = seats_of(*position.header, side);
  if (seats.size() == 1) return set_readiness(position, seats.front(), at_work);
  const api::View view = position.state->view(viewer_of(side));
  for (const SeatIndex seat : seats) {
    if (position.progress.teamwork().readiness(seat) == saved::READINESS_READY_FOR_TURN) continue;
    const bool has_work = position.open_rules().teams().has_work(view, position.seat(seat));
    set_readiness(position, seat, has_work ? at_work : saved::READINESS_IDLE);
  }
  if (std::ranges::none_of(seats, [&](SeatIndex seat) { return position.awaits(seat); })) {
    set_readiness(position, opener && position.side(*opener) == side ? *opener : seats.front(), at_work);
  }
}

void follow_phases(Position& next, const Position& before, SeatIndex opener) {
  const Status was = before.state->status();
  const Status is = next.state->status();
  for (const Side side : both_sides) {
    if (was.turn != is.turn || was.in_turn != is.in_turn) {
      for (const SeatIndex seat : seats_of(*next.header, side)) set_readiness(next, seat, at_work);
    }
    // A side whose question has been answered goes on with its phase as it left it.
    const bool newly_awaited = !was.awaited[side] && (!was.question || was.in_turn != is.in_turn);
    if (is.awaited[side] && (newly_awaited || was.phase[side] != is.phase[side] || was.turn != is.turn)) {
      call_seats(next, side, opener);
    }
  }
}

// A phase whose end is taken back finds the teammates as ready as they were.
void follow_undo(Position& next, const Position& before, SeatIndex seat) {
  saved::Teamwork& teamwork = *next.progress.mutable_teamwork();
  ensure(!teamwork.takebacks().empty(), "a step that was taken back had been noted");
  const Side side = next.side(seat);
  if (before.state->status().phase[side] != next.state->status().phase[side]) {
    *teamwork.mutable_readiness() = teamwork.takebacks().rbegin()->readiness();
  }
  set_readiness(next, seat, at_work);
  teamwork.mutable_takebacks()->RemoveLast();
}

void note_takeback(Position& next, const Position& before, SeatIndex seat) {
  saved::Teamwork& teamwork = *next.progress.mutable_teamwork();
  if (!next.open_rules().teams().can_undo(next.state->view(next.viewer(seat)))) return teamwork.clear_takebacks();
  saved::Teamwork::Takeback& takeback = *teamwork.add_takebacks();
  takeback.set_seat(seat);
  *takeback.mutable_readiness() = before.progress.teamwork().readiness();
}

}  // namespace

Ruled<TeamOrder> read_team_order(const Position& position, SeatIndex seat, const api::View& view,
                                 const api::Order& order) {
  const TeamRules& rules = position.open_rules().teams();
  if (order.has_not_ready()) return read_not_ready(position, seat);
  if (order.has_undo()) return read_undo(position, seat, order);
  if (order.end_phase().for_all()) {
    const auto captain = check_captain(position, seat, "end the phase for everyone");
    if (!captain) return std::unexpected(captain.error());
    return TeamOrder{rules.closing_order(view), saved::READINESS_READY};
  }
  if (const auto own = rules.check_command(view, position.seat(seat), order); !own) return std::unexpected(own.error());
  switch (rules.purpose(order)) {
    case Purpose::standing: return TeamOrder{order};
    case Purpose::step: return TeamOrder{order, at_work};
    default: return read_ready(position, seat, view, order);
  }
}

Refusal nobody_to_wait_for() { return refuse("T3", "This game has no teams, so nobody is marked ready.").error(); }

Ruled<api::Preview> preview_order(const Position& position, SeatIndex seat, const api::View& view,
                                  const api::Order& draft) {
  const OpenRules& rules = position.open_rules();
  if (draft.has_resign()) {
    const auto captain = check_captain(position, seat, "resign");
    return captain ? Ruled<api::Preview>() : std::unexpected(captain.error());
  }
  if (!position.has_teams() && draft.has_not_ready()) return std::unexpected(nobody_to_wait_for());
  if (!position.has_teams()) return rules.preview(view, position.seat(seat), draft);
  const auto read = read_team_order(position, seat, view, draft);
  if (!read) return std::unexpected(read.error());
  if (draft.end_phase().for_all()) return rules.preview(view, {position.side(seat)}, *read->for_rules);
  if (read->readiness == at_work && !read->for_rules) return {};
  return rules.preview(view, position.seat(seat), draft);
}

Ruled<> check_captain(const Position& position, SeatIndex seat, std::string_view to_do_what) {
  if (outranks_every_person(*position.header, seat)) return {};
  return refuse("T6", fmt::format("Only your side's captain may {}.", to_do_what));
}

bool awaits_person(const Position& position, Side side) {
  return std::ranges::any_of(seats_of(*position.header, side), [&](SeatIndex seat) {
    return position.awaits(seat) && position.header->seats(seat).bot().empty();
  });
}

bool calls_new_seat(const Position& before, const Position& next) {
  if (!next.has_teams()) return false;
  return std::ranges::any_of(std::views::iota(0, next.header->seats_size()),
                             [&](SeatIndex seat) { return next.awaits(seat) && !before.awaits(seat); });
}

void start_teamwork(Position& position) {
  for (const Side side : both_sides) {
    if (position.progress.awaited(index_of(side))) call_seats(position, side);
  }
}

void follow_teamwork(Position& next, const Position& before, SeatIndex seat, const TeamOrder& order) {
  if (!order.readiness) return;
  set_readiness(next, seat, *order.readiness);
  if (!order.for_rules || !next.playing()) return;
  if (order.for_rules->has_undo()) return follow_undo(next, before, seat);
  follow_phases(next, before, seat);
  note_takeback(next, before, seat);
}

}  // namespace bivouac
