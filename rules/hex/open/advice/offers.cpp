#include "rules/hex/open/advice/offers.hpp"

#include <fmt/format.h>

#include <set>

#include "rules/core/phrases.hpp"
#include "rules/hex/open/advice/places.hpp"
#include "rules/hex/open/advice/promise.hpp"
#include "rules/hex/open/advice/warnings.hpp"
#include "rules/hex/open/charge.hpp"
#include "rules/hex/open/fire.hpp"
#include "rules/hex/open/movement.hpp"
#include "rules/hex/open/odds.hpp"
#include "rules/hex/open/turn.hpp"

namespace bivouac::hex {
namespace {

void write_odds(const Position& position, const Strike& strike, v1::Odds& odds) {
  exert(1000);
  odds.set_kind(strike.kind());
  for (const Modifier& modifier : strike.modifiers()) write(modifier, *odds.add_modifiers());
  odds.set_needed(strike.needed());
  odds.set_hit_chance(harm_of(position, strike).hit_chance);
  const int strength = position.token(strike.target()).strength;
  odds.set_least_damage(strike.kills() ? strength : strike.damage(1, false));
  odds.set_most_damage(strike.kills() ? strength : strike.damage(6, false));
  if (!strike.rolls_to_hit()) return;
  odds.set_least_on_twenty(strike.kills_on_twenty() ? strength : strike.damage(1, true));
  odds.set_most_on_twenty(strike.kills_on_twenty() ? strength : strike.damage(6, true));
}

// Whatever the dice do, the turn goes on only if another unit has a move left in it.
bool attack_may_end_turn(const Position& position, UnitId unit) {
  Position after = position;
  begin_attack(after, unit);
  const auto can_move = [&](UnitId other) { return other != unit && bar_to_moving(after, other) == Bar::none; };
  for (; !turn_changed(position.turn, after.turn); end_phase(after)) {
    if (std::ranges::any_of(after.units(position.turn.side), can_move)) return false;
  }
  return true;
}

// Those that could attack from where they stand, in this phase or a later one.
int attackers_left_in_turn(const Position& position) {
  std::set<UnitId> attackers;
  for (Position then = position; !turn_changed(position.turn, then.turn); end_phase(then)) {
    const Ready ready = ready_in(then);
    attackers.insert(ready.attackers.begin(), ready.attackers.end());
  }
  return static_cast<int>(attackers.size());
}

void write_forecast(const Position& position, UnitId unit, const Forecast& forecast, v1::AttackOffer& offer) {
  offer.set_expected_loss(forecast.target.expected_loss);
  offer.set_break_chance(forecast.target.break_chance);
  offer.set_own_expected_loss(forecast.own.expected_loss);
  offer.set_own_break_chance(forecast.own.break_chance);
  offer.set_own_hit_chance(forecast.own.hit_chance);
  Warnings& warnings = *offer.mutable_warnings();
  // With a question open, the reader is the target's owner.
  if (position.question) {
    if (offer.has_reply()) warn_of_last_card(position, offer.target(), warnings);
    if (forecast.target.break_chance > 0) warn_of_fatal_loss(position, offer.target(), warnings);
    return;
  }

  const Setup& setup = position.setup();
  const auto movers = std::ranges::count_if(position.units(setup.side(unit)), [&](UnitId other) {
    return other != unit && other != position.further_move && bar_to_moving(position, other) == Bar::none;
  });
  offer.set_closes_movement(movers > 0);
  if (movers > 0) {
    warn(warnings, "H6",
         fmt::format("This ends movement for the phase; {} could still move.",
                     phrases::counted(static_cast<int>(movers), "unit")));
  }
  if (position.further_move != no_unit) {
    warn(warnings, "H24", fmt::format("{} gives up its further move.", setup.unit(position.further_move).name()));
  }
  if (forecast.own.break_chance > 0) warn_of_fatal_loss(position, unit, warnings);
  if (is_last_chance(position) && attack_may_end_turn(position, unit)) warn_of_last_turn(position, warnings);
}

void write_attack(const Position& position, const Fire& fire, v1::AttackOffer& offer) {
  *offer.mutable_order() = message_of(fire).hex();
  offer.set_target(fire.target);
  write_odds(position, shot_of(position, fire), *offer.mutable_strike());
  if (const Bar bar = bar_to_return_fire(position, fire); bar == Bar::none) {
    write_odds(position, return_fire_of(position, fire), *offer.mutable_reply());
  } else {
    write(explain(bar, position, fire.target, fire.unit), *offer.mutable_no_reply());
  }
  warn_of_last_card(position, fire.unit, *offer.mutable_warnings());
  write_forecast(position, fire.unit, forecast_of(position, fire), offer);
}

void write_attack(const Position& position, const Charge& charge, v1::AttackOffer& offer) {
  *offer.mutable_order() = message_of(charge).hex();
  offer.set_target(charge.target);
  offer.set_charge(charge.kind);
  if (charge.step) write(*charge.step, *offer.mutable_step());
  write_odds(position, blow_of(position, charge), *offer.mutable_strike());
  if (const auto shot = defensive_shot_of(position, charge)) {
    write_odds(position, *shot, *offer.mutable_reply());
  } else {
    write(explain(Bar::no_ammunition, position, charge.target), *offer.mutable_no_reply());
  }
  if (charge.kind == v1::CHARGE_KIND_ASSAULT) {
    write_odds(position, hand_to_hand_of(position, charge), *offer.mutable_hand_to_hand());
    write(position.token(charge.target).at, *offer.mutable_advance());
  }
  offer.set_may_evade(!evasion_hexes(position, charge).empty());
  write_forecast(position, charge.unit, forecast_of(position, charge), offer);
}

void write_arc(const Position& position, UnitId unit, google::protobuf::RepeatedPtrField<v1::Hex>& arc) {
  const Token& token = position.token(unit);
  const int range = position.setup().card(unit).range();
  for (int r = -range; r <= range; ++r) {
    for (int q = -range; q <= range; ++q) {
      const Hex hex = token.at + Hex{q, r};
      if (hex == token.at || distance(token.at, hex) > range || !position.setup().on_map(hex)) continue;
      if (in_arc(token.at, token.facing, hex)) write(hex, *arc.Add());
    }
  }
}

std::vector<Fire> shots_in_arc(const Position& position, UnitId unit) {
  std::vector<Fire> shots;
  for (const UnitId target : position.enemies_of(unit)) {
    if (bar_to_shot(position, {unit, target}) == Bar::none) shots.push_back({unit, target});
  }
  return shots;
}

bool gives_up_shot(const Position& position, UnitId unit) {
  return bar_to_firing(position, unit) == Bar::none && position.setup().card(unit).sniper();
}

// Says whether moves that have led to `moved` can be undone, and warns if they cannot.
bool stays_undoable(const Position& position, Position moved, Warnings& warnings) {
  settle(moved);
  if (moved.undo == v1::UNDO_POSSIBLE) return true;
  warn(warnings, "H30", "This move ends your turn, and cannot be undone.");
  warn_of_last_turn(position, warnings);
  warn_of_lull(position, warnings);
  return false;
}

void write_way(const Position& position, const Reach& reach, const Move& move, v1::MoveOffer& offer) {
  exert(500);
  const Reach::Stop& stop = *std::ranges::find(reach.passed(), move.to, &Reach::Stop::hex);
  write(move.to, *offer.mutable_to());
  write(reach.path_to(stop), *offer.mutable_path());
  offer.set_cost(stop.cost);
  offer.set_facing(message_of(move.facing));
  offer.set_halts(halts(position, move.unit, move.to));
}

void write_targets(const Position& moved, UnitId unit, v1::MoveOffer& offer) {
  for (const Fire& fire : shots_in_arc(moved, unit)) offer.add_targets(fire.target);
  offer.set_cannot_fire(bar_to_firing(moved, unit) != Bar::none);
}

// Gives the position just after the move, before any phase passes.
Position write_move(const Position& position, const Reach& reach, const Move& move, v1::MoveOffer& offer) {
  write_way(position, reach, move, offer);
  Position moved = position;
  make_move(moved, move, nullptr);
  write_targets(moved, move.unit, offer);
  if (gives_up_shot(position, move.unit)) {
    warn(*offer.mutable_warnings(), "H22", "A sniper that moves or turns cannot fire this turn.");
  }
  offer.set_undoable(stays_undoable(position, moved, *offer.mutable_warnings()));
  return moved;
}

Bar offer_moves(const Position& position, UnitId unit, v1::Offers& offers) {
  if (const Bar bar = bar_to_moving(position, unit); bar != Bar::none) return bar;
  const Reach reach(position, unit);
  Position trial = position;
  for (const Reach::Stop& stop : reach.stops()) {
    write_move(position, reach, {unit, stop.hex, proposed_facing(trial, unit, stop.hex)}, *offers.add_moves());
  }
  return Bar::none;
}

Bar offer_shots(const Position& position, UnitId unit, v1::Offers& offers) {
  if (const Bar bar = bar_to_firing(position, unit); bar != Bar::none) return bar;
  for (const Fire& fire : shots_in_arc(position, unit)) write_attack(position, fire, *offers.add_shots());
  return offers.shots().empty() ? Bar::no_target_to_shoot : Bar::none;
}

Bar offer_charges(const Position& position, UnitId unit, v1::Offers& offers) {
  if (const Bar bar = bar_to_charging(position, unit); bar != Bar::none) return bar;
  for (const Charge& charge : charges_of(position, unit)) write_attack(position, charge, *offers.add_charges());
  return offers.charges().empty() ? Bar::no_target_to_charge : Bar::none;
}

void list_barred_targets(const Position& position, UnitId unit, v1::Offers& offers) {
  const Bar firing = bar_to_firing(position, unit);
  const Bar charging = bar_to_charging(position, unit);
  if (firing != Bar::none && charging != Bar::none) return;
  for (const UnitId target : position.enemies_of(unit)) {
    const Bar shot = firing != Bar::none ? firing : bar_to_shot(position, {unit, target});
    const Bar charge = charging != Bar::none ? charging : bar_to_any_charge(position, unit, target);
    if (shot == Bar::none && charge == Bar::none) continue;
    exert(150);
    v1::BarredTarget& barred = *offers.add_barred();
    barred.set_target(target);
    if (shot != Bar::none) write(explain(shot, position, unit, target), *barred.mutable_no_shot());
    if (charge != Bar::none) write(explain(charge, position, unit, target), *barred.mutable_no_charge());
  }
}

struct Previewer {
  const Position& position;
  v1::Preview& preview;

  void operator()(const Move& move) const {
    const Position moved = write_move(position, Reach(position, move.unit), move, *preview.mutable_move());
    write_arc(moved, move.unit, *preview.mutable_arc());
    if (!preview.move().cannot_fire()) {
      for (const Fire& fire : shots_in_arc(moved, move.unit)) write_attack(moved, fire, *preview.add_shots());
    }
    preview.set_undoable(preview.move().undoable());
    preview.set_ends_turn(!preview.move().undoable());
    *preview.mutable_warnings() = preview.move().warnings();
  }
  void operator()(const BodyMove& body) const {
    for (const Move& move : body.moves) {
      if (!gives_up_shot(position, move.unit) || shots_in_arc(position, move.unit).empty()) continue;
      warn(*preview.mutable_warnings(), "H22",
           fmt::format("{} is a sniper, and gives up its shot by moving or turning.",
                       position.setup().unit(move.unit).name()));
    }
    preview.set_undoable(stays_undoable(position, after_moves(position, body), *preview.mutable_warnings()));
    preview.set_ends_turn(!preview.undoable());
  }
  void operator()(const Fire& fire) const { attack(fire); }
  void operator()(const Charge& charge) const { attack(charge); }
  void operator()(const Answer& answer) const {
    if (!answer.evade_to) attack(*position.question);
  }
  void operator()(const StandingOrder& /*order*/) const {}
  void operator()(Undo /*order*/) const {}
  void operator()(EndPhase /*order*/) const { ending(end_phase); }
  void operator()(EndTurn /*order*/) const { ending(end_turn); }

  template <typename Attack>
  void attack(const Attack& order) const {
    write_attack(position, order, *preview.mutable_attack());
    *preview.mutable_warnings() = preview.attack().warnings();
  }

  void ending(void (*end)(Position&)) const {
    Position after = position;
    end(after);
    settle(after);
    preview.set_ends_turn(turn_changed(position.turn, after.turn));
    preview.set_undoable(!preview.ends_turn());
    if (!preview.ends_turn()) return;
    const auto idle = attackers_left_in_turn(position);
    const std::string_view what = position.turn.phase == v1::PHASE_VOLLEY ? "the opening volley" : "your turn";
    const std::string waste =
        idle > 0 ? fmt::format(" while {} could still attack", phrases::counted(idle, "unit")) : "";
    warn(*preview.mutable_warnings(), "H30", fmt::format("This ends {}{}, and cannot be undone.", what, waste));
    warn_of_last_turn(position, *preview.mutable_warnings());
    warn_of_lull(position, *preview.mutable_warnings());
  }
};

}  // namespace

v1::Offers offers_for(const Position& position, Side side, UnitId unit) {
  v1::Offers offers;
  offers.set_unit(unit);
  write_arc(position, unit, *offers.mutable_arc());
  const Bar command = bar_to_command(position, side, unit);
  const auto reason = [&](Bar (*offer)(const Position&, UnitId, v1::Offers&)) -> std::optional<Refusal> {
    const Bar bar = command != Bar::none ? command : offer(position, unit, offers);
    return bar == Bar::none ? std::nullopt : std::optional(explain(bar, position, unit));
  };
  if (const auto why = reason(offer_moves)) write(*why, *offers.mutable_no_move());
  if (const auto why = reason(offer_shots)) write(*why, *offers.mutable_no_shot());
  if (const auto why = reason(offer_charges)) write(*why, *offers.mutable_no_charge());
  if (command == Bar::none) list_barred_targets(position, unit, offers);
  return offers;
}

v1::Preview preview_of(const Position& position, const Order& order) {
  v1::Preview preview;
  std::visit(Previewer{position, preview}, order);
  return preview;
}

v1::Preview preview_of(const Position& position, const BodyPlan& plan) {
  v1::Preview preview;
  preview.set_undoable(true);
  v1::BodyPlan& message = *preview.mutable_body();
  if (const std::vector<Move>& moves = plan.body.moves; !moves.empty()) {
    const Order order = moves.size() == 1 ? Order(moves.front()) : Order(plan.body);
    *message.mutable_order() = message_of(order).hex();
    std::visit(Previewer{position, preview}, order);
  }
  const Position moved = after_moves(position, plan.body);
  for (const auto& [unit, barred] : plan.members) {
    v1::BodyPlan::Place& place = *message.add_places();
    place.set_unit(unit);
    if (barred) write(*barred, *place.mutable_barred());
    if (bar_to_moving(position, unit) != Bar::none) continue;
    const Token& token = moved.token(unit);
    const Reach reach(position, unit);
    write_way(position, reach, {unit, token.at, token.facing}, *place.mutable_move());
    write_targets(moved, unit, *place.mutable_move());
    place.mutable_move()->set_undoable(preview.undoable());
    place.set_moves(token.at != position.token(unit).at || token.facing != position.token(unit).facing);
    write(choices_of(reach, moved, unit), *place.mutable_choices());
    write_arc(moved, unit, *place.mutable_arc());
  }
  return preview;
}

void list_charges_left(const Position& position, Seat seat, v1::Preview& preview) {
  Position then = position;
  if (then.turn.phase == v1::PHASE_LINE) end_phase(then);
  for (const Charge& charge : charges_left(position, seat)) write_attack(then, charge, *preview.add_charges());
}

}  // namespace bivouac::hex
