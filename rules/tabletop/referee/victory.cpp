#include "rules/tabletop/referee/victory.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "rules/tabletop/open/troops.hpp"

namespace bivouac::tabletop {
namespace {

// An army is first checked in the turn after the alarm's, so that it has had a Rally.
bool army_breaks(const World& world) {
  if (world.truth.situation.before_alarm || world.alarm_this_turn) return false;
  const Tally tally = tally_of(world, world.in_turn());
  return tally.fielded > 0 && tally.lost >= tally.break_point;
}

bool stands_on(const World& world, Side side, const Feature& ground) {
  return std::ranges::any_of(world.truth.units, [&](const Unit& unit) {
    return unit.side == side && !unit.broken() && !unit.is_guns() && ground.holds(unit.footprint.centre);
  });
}

int guns_gone(const World& world, Side side) {
  int gone = 0;
  for (const pb::RosterUnit& roster : world.table().scenario().units()) {
    if (roster.guns() > 0 && roster.side() == to_proto(side) && world.has_come(roster.id())) gone += roster.guns();
  }
  for (const Unit& unit : world.truth.units) {
    if (unit.side == side) gone -= model_guns(world.table().rules(), unit);
  }
  return gone;
}

}  // namespace

Tally tally_of(const World& world, Side side) {
  const Table& table = world.table();
  Tally tally{.side = side};
  const auto count = [&](PieceId id, int standing) {
    const pb::RosterUnit& roster = table.unit(id);
    if (roster.side() != to_proto(side) || roster.arm() == pb::ARM_GUNS) return;
    tally.fielded += roster.figures();
    tally.lost += roster.figures() - standing;
  };
  for (const Unit& unit : world.truth.units) {
    if (unit.side == side) count(unit.id, unit.broken() ? 0 : unit.figures);
  }
  // A second half that joined stands in its first half's figures.
  for (const Record& record : world.truth.records) {
    if (table.is_unit(record.id)) count(record.id, 0);
  }
  const pb::Army& army = table.army(side);
  tally.break_point = divided_up(tally.fielded * army.break_numerator(), army.break_denominator());
  return tally;
}

int score_of(const World& world, Side side) {
  const Table& table = world.table();
  const pb::Victory& terms = table.scenario().victory();
  const Side enemy = enemy_of(side);
  int score = tally_of(world, enemy).lost / terms.figures_per_point() + guns_gone(world, enemy) * terms.gun_points();
  for (const Record& record : world.truth.records) {
    if (!table.is_commander(record.id) || table.side_of(record.id) != enemy) continue;
    score += table.commander(record.id).general() ? terms.general_points() : terms.commander_points();
  }
  for (std::size_t i = 0; i < table.features().size(); ++i) {
    const int points = table.scenario().terrain(static_cast<int>(i)).points();
    const Feature& ground = table.features()[i];
    if (points > 0 && stands_on(world, side, ground) && !stands_on(world, enemy, ground)) score += points;
  }
  return score;
}

bool is_over(const World& world) {
  const int last_turn = world.table().scenario().victory().last_turn();
  return army_breaks(world) || (world.in_turn() == Side::second && world.truth.situation.turn >= last_turn);
}

Ending ending_of(const World& world) {
  const Table& table = world.table();
  const auto name = [&](Side side) -> const std::string& { return table.army(side).name(); };
  if (army_breaks(world)) {
    const Side loser = world.in_turn();
    const Tally tally = tally_of(world, loser);
    return {enemy_of(loser), "army_broke",
            fmt::format("The {} win: the army of the {} broke, with {} of its {} figures lost or running.",
                        name(enemy_of(loser)), name(loser), tally.lost, tally.fielded)};
  }
  if (world.truth.situation.before_alarm) {
    const Side sleepers = table.sleepers().value_or(Side::second);
    return {sleepers, "no_alarm", fmt::format("The {} win: dawn came, and the attack never did.", name(sleepers))};
  }
  const char* const hour = table.night() != nullptr ? "dawn" : "nightfall";
  const int first = score_of(world, Side::first);
  const int second = score_of(world, Side::second);
  if (std::abs(first - second) < table.scenario().victory().winning_lead()) {
    return {std::nullopt, hour,
            fmt::format("A draw at {}: {} {}, {} {}.", hour, name(Side::first), first, name(Side::second), second)};
  }
  const Side winner = first > second ? Side::first : Side::second;
  return {winner, hour,
          fmt::format("The {} win at {}, by {} points to {}.", name(winner), hour, std::max(first, second),
                      std::min(first, second))};
}

}  // namespace bivouac::tabletop
