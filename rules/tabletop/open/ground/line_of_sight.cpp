#include "rules/tabletop/open/ground/line_of_sight.hpp"

#include <span>

#include "rules/tabletop/open/ground/shadow.hpp"
#include "rules/tabletop/open/troops.hpp"

namespace bivouac::tabletop {
namespace {

// But for the line between the centres, which come first.
bool any_other_line_is_clear(const Table& table, std::span<const Point> ones, std::span<const Point> others) {
  if (surely_in_shadow(table, {ones}, {others})) return false;
  for (std::size_t pair = 1; pair < ones.size() * others.size(); ++pair) {
    if (table.line_is_clear(ones[pair / others.size()], others[pair % others.size()])) return true;
  }
  return false;
}

bool always_within(const Sweep& sweep, const Footprint& other, Length limit) {
  return limit >= sweep.spread && within(sweep.middle, other, limit - sweep.spread);
}

bool never_within(const Sweep& sweep, const Footprint& other, Length limit) {
  return !within(sweep.middle, other, limit + sweep.spread);
}

bool line_of_sight_stays(const Table& table, const Sweep& sweep, const Footprint& other, Length always_seen) {
  const Box centres = box_round(box_round(sweep.first.centre, sweep.last_centre), {other.centre, other.centre});
  if (!table.may_block_sight(centres) || always_within(sweep, other, always_seen)) return true;
  if (!never_within(sweep, other, always_seen)) return false;
  const auto at_first = points(sweep.first);
  std::array<Point, 2 * at_first.size()> swept;
  for (std::size_t i = 0; i < at_first.size(); ++i) {
    swept[i] = at_first[i];
    swept[at_first.size() + i] = at_first[i] + sweep.last_centre - sweep.first.centre;
  }
  return surely_in_shadow(table, {swept, sweep.swing}, {points(other)});
}

}  // namespace

bool in_line_of_sight(const Table& table, const Footprint& one, const Footprint& other) {
  return table.line_is_clear(one.centre, other.centre) || within(one, other, table.rules().always_seen()) ||
         any_other_line_is_clear(table, points(one), points(other));
}

Sight sight_between(const Table& table, const Footprint& one, const Footprint& other, bool shooting) {
  exert(2);
  Sight sight = Sight::identified;
  if (const pb::Night* night = table.night()) {
    if (!within(one, other, shooting ? night->flash_sight() : night->sight())) return Sight::none;
    if (shooting && !within(one, other, night->sight())) sight = Sight::flash;
  }
  return in_line_of_sight(table, one, other) ? sight : Sight::none;
}

bool sees(const Table& table, const Unit& unit, const Commander& commander) {
  const pb::Rules& rules = table.rules();
  if (table.night() != nullptr && !within(rules, commander, unit.footprint, table.night()->sight())) return false;
  return table.line_is_clear(unit.footprint.centre, commander.centre) ||
         within(rules, commander, unit.footprint, rules.always_seen()) ||
         any_other_line_is_clear(table, points(unit.footprint), {&commander.centre, 1});
}

bool sight_stays(const Table& table, const Sweep& unit, const Footprint& other_unit, bool shooting) {
  exert(4);
  if (const pb::Night* night = table.night()) {
    const Length limit = shooting ? night->flash_sight() : night->sight();
    if (never_within(unit, other_unit, limit)) return true;
    if (!always_within(unit, other_unit, limit)) return false;
    if (shooting && !always_within(unit, other_unit, night->sight()) && !never_within(unit, other_unit, night->sight()))
      return false;
  }
  return line_of_sight_stays(table, unit, other_unit, table.rules().always_seen());
}

bool sight_of_commander_stays(const Table& table, const Sweep& one, const Footprint& other) {
  exert(4);
  const Length radius = rounded(table.rules().commander_size(), 2);
  if (const pb::Night* night = table.night()) {
    if (never_within(one, other, night->sight() + radius)) return true;
    if (!always_within(one, other, night->sight() + radius)) return false;
  }
  return line_of_sight_stays(table, one, other, table.rules().always_seen() + radius);
}

}  // namespace bivouac::tabletop
