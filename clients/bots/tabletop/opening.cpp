#include "clients/bots/tabletop/opening.hpp"

#include <cstdlib>

#include "rules/core/dice.hpp"
#include "rules/tabletop/open/hours.hpp"

namespace bivouac::tabletop::bots {
namespace {

// A late attack waits this long at most, for its reinforcements and to work round its victims.
constexpr int most_turns_of_patience = 3;

// The straight way from the attackers' camp to what they are after.
class Axis {
 public:
  explicit Axis(const Picture& picture)
      : from_(camp_of(picture.table(), picture.side)), way_(heart_of_battle(picture) - from_) {}

  [[nodiscard]] Length length() const { return std::max(1, length_of(way_)); }
  [[nodiscard]] Length along(Point place) const { return rounded(dot(way_, place - from_), length()); }
  [[nodiscard]] Length leftward(Point place) const { return rounded(cross(way_, place - from_), length()); }
  [[nodiscard]] Point to_the_left(Length length) const { return towards(bearing(way_) - 90, length); }

 private:
  Point from_;
  Point way_;
};

class CentreOfMass {
 public:
  void add(Point place, int figures) {
    x_ += std::int64_t{place.x} * figures;
    y_ += std::int64_t{place.y} * figures;
    figures_ += figures;
  }

  [[nodiscard]] std::optional<Point> point() const {
    if (figures_ == 0) return std::nullopt;
    return Point{rounded(x_, figures_), rounded(y_, figures_)};
  }

 private:
  std::int64_t x_ = 0;
  std::int64_t y_ = 0;
  int figures_ = 0;
};

// Its troops' places came from its own whims and are hidden from the enemy, so they serve as a die that all its seats
// can read, and that does not change while it declares its charges.
SeededDice die_of_the_turn(const Picture& picture) {
  SeededDice die(static_cast<std::uint64_t>(picture.board.situation.turn));
  for (const Troop& troop : picture.friends) {
    const Point place = troop.unit.footprint.centre;
    die = SeededDice(die.next() + static_cast<std::uint64_t>(std::int64_t{place.x} * longest_table + place.y));
  }
  return die;
}

}  // namespace

std::optional<Point> end_of_route(const Picture& picture, Route route) {
  if (route == Route::direct) return heart_of_battle(picture);
  const Axis axis(picture);
  CentreOfMass wing;
  for (const pb::RosterUnit& roster : picture.table().scenario().units()) {
    if (roster.side() == to_proto(picture.side) || !roster.has_historical()) continue;
    const Point place{roster.historical().x(), roster.historical().y()};
    const Length outward = route == Route::left ? axis.leftward(place) : -axis.leftward(place);
    if (outward > picture.rules().move_line()) wing.add(place, roster.figures());
  }
  return wing.point();
}

Point aim_of_march(const Picture& picture, const Unit& unit, Point heart) {
  CentreOfMass force;
  for (const Troop& troop : picture.friends) {
    if (picture.table().unit(troop.unit.id).has_historical())
      force.add(troop.unit.footprint.centre, troop.unit.figures);
  }
  const std::optional<Point> here = force.point();
  if (!here) return heart;
  const Axis axis(picture);
  const Length leftward = axis.leftward(*here);
  const std::optional<Point> wing = end_of_route(picture, leftward > 0 ? Route::left : Route::right);
  // They go abreast, so that each has room to form: on a wing as they stand, and otherwise as their zones lie.
  const Length room = picture.rules().move_line();
  if (wing && 2 * std::abs(leftward) >= std::abs(axis.leftward(*wing))) {
    if (axis.along(*wing) - axis.along(*here) < picture.rules().move_column()) return heart;
    return *wing + axis.to_the_left(std::clamp(axis.leftward(unit.footprint.centre) - leftward, -room, room));
  }
  const pb::RosterUnit& roster = picture.table().unit(unit.id);
  if (!roster.has_zone() || within(length_of(heart - unit.footprint.centre), 2 * room)) return heart;
  const pb::Zone& zone = picture.table().scenario().zones(static_cast<int>(roster.zone()));
  const Length aside = (axis.leftward(point_from(zone.from())) + axis.leftward(point_from(zone.to()))) / 2;
  return heart + axis.to_the_left(std::clamp(2 * aside, -2 * room, 2 * room));
}

int earliest_strike(const Picture& picture) {
  const pb::Rules& rules = picture.rules();
  return 1 + rounded(std::max(0, Axis(picture).length() - rules.move_column()), std::max(inch, rules.move_column()));
}

int latest_strike(const Picture& picture) {
  const Table& table = picture.table();
  if (picture.doctrine.habit == Habit::strike_last || picture.doctrine.habit == Habit::wait_in_the_dark) {
    return picture.alarm_due;
  }
  const int earliest = earliest_strike(picture);
  const int too_dear = delay_points(table, earliest) + std::max(1, table.scenario().victory().winning_lead());
  int latest = earliest + 1;
  if (picture.doctrine.habit == Habit::raid) return std::min(latest, picture.alarm_due);
  while (latest < earliest + most_turns_of_patience && delay_points(table, latest + 1) < too_dear) ++latest;
  return std::min(latest, picture.alarm_due);
}

bool hour_has_come(const Picture& picture) {
  if (picture.board.situation.turn >= latest_strike(picture)) return true;
  if (picture.doctrine.hour) return picture.doctrine.hour == Hour::early;
  // The odds favour striking, since a slow march makes many attacks late as it is.
  return die_of_the_turn(picture).roll(4) > 1;
}

}  // namespace bivouac::tabletop::bots
