#include "server/match/model/play.hpp"

#include <fmt/format.h>

#include "server/match/model/conduct_log.hpp"
#include "server/match/model/length_limits.hpp"
#include "server/match/model/teamwork.hpp"

namespace bivouac {
namespace {

void set_ending(Position& position, const Ending& ending) {
  position.progress.set_stage(api::STAGE_ENDED);
  api::Outcome& outcome = *position.progress.mutable_outcome();
  if (ending.winner) outcome.set_winner(position.battle->side_id(*ending.winner));
  outcome.set_reason(ending.reason);
  outcome.set_summary(ending.summary);
  for (const Side side : both_sides) position.progress.set_awaited(index_of(side), false);
}

void follow_status(Position& position, const Status& status) {
  position.progress.set_turn(status.turn);
  for (const Side side : both_sides) position.progress.set_awaited(index_of(side), status.awaited[side]);
  if (status.ending) set_ending(position, *status.ending);
  ensure(status.ending || status.awaited[Side::first] || status.awaited[Side::second], "a game in play awaits a side");
}

void mark_new_turns(Position& position) {
  if (!position.header->has_broadcast()) return;
  while (std::cmp_less(position.progress.turn_seqs_size(), position.progress.turn())) {
    position.progress.add_turn_seqs(position.seq(Viewer::truth));
  }
}

Result<Transition> resign(const Position& position, SeatIndex seat, Millis now) {
  if (const auto captain = check_captain(position, seat, "resign"); !captain) return illegal(captain.error());
  const Side side = position.side(seat);
  const auto name = [&](Side named) { return position.header->sides(index_of(named)).name(); };
  const std::string summary = fmt::format("The {} resigned. The {} won.", name(side), name(enemy_of(side)));
  return end_match(position, {enemy_of(side), "resignation", summary}, now);
}

Result<> check_fresh(const Position& position, SeatIndex seat, std::uint32_t seen_seq) {
  const std::uint32_t current = position.seq(position.viewer(seat));
  if (seen_seq > current) {
    return problem(Code::bad_request, fmt::format("There is no update {} yet: your last is {}.", seen_seq, current));
  }
  if (seen_seq < position.progress.fresh_from(seat)) {
    return problem(Code::stale, "The game has moved on since you gave this order. Look again, and give it anew.");
  }
  return {};
}

Result<Transition> apply_rules(const Position& position, SeatIndex seat, const api::Order& order, Millis now,
                               const TeamOrder* team_order = nullptr) {
  FairDice dice(position.key, position.progress.dice_bytes());
  auto applied = position.state->apply(position.seat(seat), order, dice);
  if (!applied) return illegal(applied.error());

  Transition transition = begin_transition(position);
  Position& next = transition.next;
  next.state = std::move(applied->state);
  next.progress.set_dice_bytes(dice.bytes_spent());
  const Status before = position.state->status();
  const Status after = next.state->status();
  follow_status(next, after);
  if (team_order != nullptr) follow_teamwork(next, position, seat, *team_order);
  if (before.turn != after.turn || before.in_turn != after.in_turn) next.progress.set_turn_started_at(now.count());

  saved::Step& step = add_step(transition, position, std::move(applied->news), now, position.viewer(seat));
  for (const FairDice::Roll& roll : dice.rolls()) {
    step.add_dice(roll.sides);
    step.add_dice(roll.value);
  }
  for (SeatIndex other = 0; other < next.header->seats_size(); ++other) {
    const Side side = next.side(other);
    if (other == seat || before.phase[side] != after.phase[side]) {
      next.progress.set_fresh_from(other, next.seq(viewer_of(side)));
    }
  }
  mark_new_turns(next);
  return transition;
}

Result<Transition> apply_in_team(const Position& position, SeatIndex seat, const api::Order& order, Millis now) {
  const Viewer viewer = position.viewer(seat);
  const auto read = read_team_order(position, seat, position.state->view(viewer), order);
  if (!read) return illegal(read.error());
  if (read->for_rules) return apply_rules(position, seat, *read->for_rules, now, &*read);

  // T3: nobody but the seat's own side is told who is ready.
  Transition transition = begin_transition(position);
  follow_teamwork(transition.next, position, seat, *read);
  add_step(transition, position, {}, now, viewer);
  transition.next.progress.set_fresh_from(seat, transition.next.seq(viewer));
  return transition;
}

Result<Transition> carry_out_order(const Position& position, SeatIndex seat, const api::Order& order, Millis now) {
  if (order.has_resign()) return resign(position, seat, now);
  if (position.has_teams()) return apply_in_team(position, seat, order, now);
  if (order.has_not_ready()) return illegal(nobody_to_wait_for());
  return apply_rules(position, seat, order, now);
}

}  // namespace

Result<> in_play(const Position& position) {
  if (position.playing()) return {};
  return problem(Code::conflict,
                 position.ended() ? "This game has ended." : "This game has not started: a seat is still free.");
}

Result<Transition> give_order(const Position& position, SeatIndex seat, const api::Order& order,
                              std::string_view request_id, std::uint32_t seen_seq, Millis now) {
  if (ending_at_limit(position)) return problem(Code::conflict, "This game has reached its limit, and is ending.");
  return give_order_without_limits(position, seat, order, request_id, seen_seq, now);
}

Result<Transition> give_order_without_limits(const Position& position, SeatIndex seat, const api::Order& order,
                                             std::string_view request_id, std::uint32_t seen_seq, Millis now) {
  if (order.kind_case() == api::Order::KIND_NOT_SET) return problem(Code::bad_request, "The order is empty.");
  // An order on an old view is stale even if the step that it missed was the last.
  if (const auto fresh = check_fresh(position, seat, seen_seq); !fresh && !order.has_resign()) return failure(fresh);
  if (const auto open = in_play(position); !open) return failure(open);
  if (const auto going = not_paused(*position.header); !going && !order.has_resign()) return failure(going);

  auto transition = carry_out_order(position, seat, order, now);
  if (!transition) return transition;
  count_towards_limits(*transition, position, position.side(seat));
  const saved::Seat& giver = position.header->seats(seat);
  transition->step->set_seat(giver.id());
  *transition->step->mutable_order() = order;
  if (!request_id.empty()) transition->request = request_key(giver, request_id);
  return transition;
}

void start_play(Transition& transition, const Position& before, Millis now) {
  Position& next = transition.next;
  next.key = dice_key_of(*next.header);
  next.progress.set_stage(api::STAGE_PLAYING);
  next.progress.set_turn_started_at(now.count());
  follow_status(next, next.state->status());
  if (next.has_teams()) start_teamwork(next);
  add_step(transition, before, {}, now);
  mark_new_turns(next);
}

Transition end_match(const Position& position, const Ending& ending, Millis now) {
  Transition transition = begin_transition(position);
  set_ending(transition.next, ending);
  auto lifted = position.playing() ? position.state->lift_fog() : std::nullopt;
  transition.next.progress.set_fog_lifted(lifted.has_value());
  add_step(transition, position, lifted ? std::move(lifted->news) : PerViewer<News>{}, now);
  return transition;
}

}  // namespace bivouac
