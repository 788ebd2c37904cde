// The Move phase: each unit tries some places and takes the one with the best outlook.
#include <cstdlib>
#include <limits>

#include "clients/bots/tabletop/phases.hpp"
#include "clients/bots/tabletop/tricks.hpp"
#include "rules/tabletop/open/plan.hpp"
#include "rules/tabletop/open/troops.hpp"

namespace bivouac::tabletop::bots {
namespace {

// Every order spends at least this much of a move, and gains at least this much, so the phase ends.
constexpr Length shortest_march = inch / 2;
constexpr Worth least_gain = 30;
constexpr int turns_of_the_late_attack = 4;

struct March {
  Worth worth = 0;
  std::optional<api::Order> manoeuvre;  // which comes first, and is an order of its own
  std::optional<Leg> leg;
};

// The places that a unit could reach in one leg, going by cost alone.
class Places {
 public:
  Places(const Picture& picture, const Unit& unit) : picture_(&picture), mover_(mover_of(picture.rules(), unit)) {}

  // As far along `way` as it can pay for, having turned as far toward `facing` as it can.
  void add(Point way, Angle facing) {
    Footprint to = mover_.footprint;
    to.facing = affordable_facing(facing);
    const Point start = to.centre;
    Length length = std::min(length_of(way), scaled(mover_.reach(), 100, picture_->rules().road_percent()));
    if (mover_.formation != pb::FORMATION_COLUMN) length = std::min(length, mover_.reach());
    constexpr int most_tries = 4;
    for (int tries = 0; tries < most_tries; ++tries) {
      to.centre = start + stretched(way, length);
      const Cost cost = leg_cost(picture_->table(), mover_, to);
      Length excess = cost.total() - mover_.reach();
      if (excess <= 0 || length == 0) break;
      // B22: each inch less to the rear saves more than an inch.
      excess = scaled(excess, length, length + cost.backward);
      length = std::max(0, length - std::min(excess + 2, length / 2 + inch));
    }
    if (to != mover_.footprint && std::ranges::find(places_, to) == places_.end()) places_.push_back(to);
  }

  [[nodiscard]] const Mover& mover() const { return mover_; }
  [[nodiscard]] const std::vector<Footprint>& all() const { return places_; }

 private:
  [[nodiscard]] Angle affordable_facing(Angle wanted) const {
    const Footprint& from = mover_.footprint;
    if (mover_.turns_only() || mover_.formation == pb::FORMATION_SKIRMISH) return normal(wanted);
    // A corner swings through its diagonal in about 115 degrees.
    const Angle most = 115 * mover_.reach() / std::max(1, length_of({from.front, from.depth}));
    return normal(from.facing + std::clamp(turn_between(from.facing, wanted), -most, most));
  }

  const Picture* picture_;
  Mover mover_;
  std::vector<Footprint> places_;
};

std::vector<const Troop*> nearest_foes(const Picture& picture, Point to, std::size_t count) {
  std::vector<const Troop*> foes;
  foes.reserve(picture.foes.size());
  for (const Troop& foe : picture.foes) foes.push_back(&foe);
  std::ranges::stable_sort(foes, {}, [&](const Troop* foe) {
    const Point way = foe->unit.footprint.centre - to;
    return dot(way, way) * (foe->unit.broken() ? 2 : 1);
  });
  foes.resize(std::min(count, foes.size()));
  return foes;
}

// Before the alarm few units move, and much hangs on where they stand.
bool tries_more_places(const Picture& picture) {
  return picture.doctrine.thorough || (picture.doctrine.drilled && picture.enemy_sleeps);
}

void add_approaches(const Picture& picture, const Unit& unit, const Troop& foe, Places& places) {
  const Footprint& here = unit.footprint;
  const Point way = foe.unit.footprint.centre - here.centre;
  const Angle facing = bearing(way);
  const Length apart = distance(here, foe.unit.footprint);
  const Length close = picture.rules().musket_close();
  places.add({}, facing);
  if (places.mover().turns_only()) return;
  places.add(stretched(way, apart - 2 * picture.rules().keep_off()), facing);
  if (apart > close) places.add(stretched(way, apart - close + inch), facing);
  if (!tries_more_places(picture)) return;
  places.add(stretched(way, apart - close - inch / 2), facing);
  places.add(stretched(way, apart - close + inch), here.facing);
}

Places places_for(const Picture& picture, const Unit& unit, Point goal) {
  const bool thorough = tries_more_places(picture);
  const Footprint& here = unit.footprint;
  const auto foes = nearest_foes(picture, here.centre, thorough ? 3 : 2);
  Places places(picture, unit);
  for (const Troop* foe : foes) add_approaches(picture, unit, *foe, places);
  if (places.mover().turns_only()) return places;

  const Angle front = picture.table().army(picture.side).retreat_facing() + 180;
  const auto facing_from = [&](Point way) {
    return foes.empty() ? front : bearing(foes.front()->unit.footprint.centre - here.centre - way);
  };
  const Point to_goal = goal - here.centre;
  places.add(to_goal, here.facing);
  places.add(to_goal, facing_from({}));
  const Length reach = places.mover().reach();
  const std::vector<Angle> swerves =
      thorough ? std::vector{-135, -90, -55, -25, 25, 55, 90, 135, 180} : std::vector{-90, -40, 40, 90, 180};
  for (const Angle swerve : swerves) {
    const Point way = towards(bearing(to_goal) + swerve, reach);
    places.add(way, here.facing);
    if (thorough) places.add(way, facing_from(stretched(way, reach / 2)));
  }
  for (const Commander& commander : picture.board.commanders) {
    const bool stray = commander.side != picture.side && picture.doctrine.drilled;
    if (stray && distance(here, commander.centre) < reach + 2 * inch) {
      places.add(commander.centre - here.centre, here.facing);
    }
  }
  return places;
}

// The places are judged as they were asked for, and only the most promising are walked.
March best_leg(const Picture& picture, const Troop& troop, std::span<const Standing> standings, SeededDice& whim) {
  Outlook outlook(picture, troop, standings);
  March best{.worth = outlook.judge(troop.unit.footprint)};
  if (bar_moving(picture.rules(), troop.unit)) return best;
  const Places places = places_for(picture, troop.unit, outlook.goal());
  if (places.mover().turns_only()) {
    Troop turned = troop;
    turned.unit.orders.handled = true;
    outlook = Outlook(picture, turned, standings);
  }
  std::vector<std::pair<Worth, Footprint>> ranked;
  for (const Footprint& place : places.all()) {
    ranked.emplace_back(outlook.judge(place) + misjudgement(picture.doctrine, whim) - least_gain, place);
  }
  std::ranges::stable_sort(ranked, std::greater{}, &std::pair<Worth, Footprint>::first);
  for (const auto& [hoped, place] : ranked) {
    if (hoped <= best.worth) break;
    const Leg leg = trimmed_leg(picture.board, places.mover(), place.centre, place.facing);
    if (leg.goes_nowhere() || (!places.mover().turns_only() && leg.cost.total() < shortest_march)) continue;
    const Worth worth = leg.to == place ? hoped : outlook.judge(leg.to) - least_gain;
    if (worth > best.worth) best = {.worth = worth, .leg = leg};
  }
  return best;
}

bool sees_foe_within(const Picture& picture, const Unit& unit, Length limit) {
  return std::ranges::any_of(picture.foes,
                             [&](const Troop& foe) { return within(unit.footprint, foe.unit.footprint, limit); });
}

// A column is for the march, so it is not tried with a wakeful enemy close by.
bool is_worth_trying(const Picture& picture, const Unit& unit, pb::Formation formation) {
  if (formation == fighting_formation(picture.table(), unit)) return true;
  if (!picture.doctrine.drilled || formation == pb::FORMATION_SKIRMISH) return false;
  return picture.board.situation.before_alarm || !sees_foe_within(picture, unit, 2 * picture.rules().move_line());
}

bool has_its_back_turned(const Picture& picture, const Unit& unit) {
  const auto foes = nearest_foes(picture, unit.footprint.centre, 1);
  if (foes.empty() || unit.skirmishing() || unit.is_guns()) return false;
  return std::abs(turn_between(unit.footprint.facing,
                               bearing(foes[0]->unit.footprint.centre - unit.footprint.centre))) > 100;
}

// Half a move at the pace of a column, to where there is room to form; the next order then forms it.
March march_then_form(const Picture& picture, const Troop& troop, pb::Formation formation,
                      std::span<const Standing> standings) {
  Unit marching = troop.unit;
  marching.orders.move_left -= full_move / 2;
  Troop formed = troop;
  make_manoeuvre(formed.unit, change_of_formation(picture.rules(), troop.unit, formation));
  Outlook outlook(picture, formed, standings);
  const Places places = places_for(picture, marching, outlook.goal());
  March best{.worth = std::numeric_limits<Worth>::min()};
  for (const Footprint& place : places.all()) {
    const Footprint after{place.centre, place.facing, formed.unit.footprint.front, formed.unit.footprint.depth};
    const Worth worth = outlook.judge(after) - least_gain;
    if (worth <= best.worth || obstacle_at(picture.board, places.mover(), after)) continue;
    if (trimmed_leg(picture.board, places.mover(), place.centre, place.facing).trimmed) continue;
    const Leg leg = trimmed_leg(picture.board, mover_of(picture.rules(), troop.unit), place.centre, place.facing);
    if (leg.cost.total() >= shortest_march) best = {.worth = worth, .leg = leg};
  }
  return best;
}

March best_march(const Picture& picture, const Troop& troop, std::span<const Standing> standings, SeededDice& whim) {
  const Unit& unit = troop.unit;
  if (is_raider(picture, unit)) return {.leg = raiders_leg(picture, unit)};
  March best = best_leg(picture, troop, standings, whim);
  const auto try_after = [&](const Manoeuvre& manoeuvre, api::Order order) {
    Troop changed = troop;
    make_manoeuvre(changed.unit, manoeuvre);
    const Worth worth = best_leg(picture, changed, standings, whim).worth - least_gain;
    if (worth > best.worth) best = {.worth = worth, .manoeuvre = std::move(order)};
  };
  for (const int listed : picture.table().unit(unit.id).formations()) {
    const auto formation = static_cast<pb::Formation>(listed);
    if (bar_formation(picture.board, unit, formation) || !is_worth_trying(picture, unit, formation)) continue;
    try_after(change_of_formation(picture.rules(), unit, formation), formation_order(unit.id, formation));
  }
  const auto fighting = fighting_formation(picture.table(), unit);
  if (unit.in_column() && fighting != unit.formation && unit.orders.move_left > 3 * full_move / 4 &&
      sees_foe_within(picture, unit, 3 * picture.rules().move_line())) {
    March march = march_then_form(picture, troop, *fighting, standings);
    if (march.worth > best.worth) best = std::move(march);
  }
  // B22: guns that can only leave should not do so backwards.
  const bool leaves = !fighting && Outlook(picture, troop).faces_away_from_goal();
  if (!bar_about_face(picture.rules(), unit) && (leaves || has_its_back_turned(picture, unit))) {
    try_after(about_face(unit), about_face_order(unit.id));
  }
  return best;
}

bool has_move_to_spend(const Picture& picture, const Unit& unit) {
  if (!picture.seat.commands(unit.id) || bar_moving(picture.rules(), unit)) return false;
  const Mover mover = mover_of(picture.rules(), unit);
  if (is_raider(picture, unit)) return true;
  return mover.turns_only() ? !unit.orders.handled : mover.reach() >= 3 * shortest_march;
}

bool stays_put(const Picture& picture) {
  const Habit habit = picture.doctrine.habit;
  const Situation& now = picture.board.situation;
  const int turns_to_wait = now.before_alarm ? picture.alarm_due - now.turn : picture.turns_left;
  const bool has_struck = !now.before_alarm && picture.table().sleepers() == enemy_of(picture.side);
  return habit == Habit::sit_still ||
         (habit == Habit::wait_in_the_dark && !has_struck && turns_to_wait >= turns_of_the_late_attack);
}

// Those nearest to the enemy first, so that they make room for the rest.
std::vector<std::size_t> order_of_march(const Picture& picture) {
  const Point camp = heart_of_battle(picture);
  std::vector<std::size_t> order;
  for (std::size_t index = 0; index < picture.friends.size(); ++index) {
    if (has_move_to_spend(picture, picture.friends[index].unit)) order.push_back(index);
  }
  std::ranges::stable_sort(order, {}, [&](std::size_t index) {
    const Unit& unit = picture.friends[index].unit;
    return std::pair(!is_raider(picture, unit), distance(unit.footprint, camp));
  });
  return order;
}

}  // namespace

std::vector<Standing> standings_of(const Picture& picture) {
  std::vector<Standing> standings;
  standings.reserve(picture.friends.size());
  for (const Troop& troop : picture.friends) {
    standings.push_back(Outlook(picture, troop, standings).standing_at(troop.unit.footprint));
  }
  return standings;
}

// Legs go in one order for as long as they can: a bot keeps no plan, so each order costs a new one.
std::optional<api::Order> choose_move(Picture& picture, SeededDice& whim) {
  if (stays_put(picture)) return std::nullopt;
  std::vector<Leg> legs;
  const std::vector<std::size_t> movers = order_of_march(picture);
  std::vector<Standing> standings = movers.empty() ? std::vector<Standing>{} : standings_of(picture);
  for (const std::size_t index : movers) {
    Troop& troop = picture.friends[index];
    March march = best_march(picture, troop, standings, whim);
    if (march.manoeuvre) return legs.empty() ? *std::move(march.manoeuvre) : move_order(legs);
    if (!march.leg) continue;
    make_leg(picture.board, *march.leg);
    troop.unit = *picture.board.unit(troop.unit.id);
    standings[index] = Outlook(picture, troop, standings).standing_at(troop.unit.footprint);
    legs.push_back(*march.leg);
    if (std::ssize(legs) == most_legs) break;
  }
  if (!legs.empty()) return move_order(legs);
  for (const Commander& commander : picture.board.commanders) {
    if (commander.side != picture.side || !picture.seat.commands(commander.id)) continue;
    if (const auto ride = choose_ride(picture, commander)) legs.push_back(*ride);
  }
  return legs.empty() ? std::nullopt : std::optional(move_order(legs));
}

}  // namespace bivouac::tabletop::bots
