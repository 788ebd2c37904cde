#include "clients/bots/tabletop/picture.hpp"

#include "rules/tabletop/open/hours.hpp"
#include "rules/tabletop/open/troops.hpp"

namespace bivouac::tabletop::bots {
namespace {

// Of a unit's worth: the fire that it wastes and the risks that it runs until it has formed again.
constexpr Share cost_of_disorder = 100;
constexpr int longest_future_turns = 12;
constexpr Share lost_in_the_dark = whole / 6;

int spiked_gun_points(const pb::Victory& victory) {
  return victory.has_spiked_gun_points() ? victory.spiked_gun_points() : victory.gun_points();
}

// B25: the guns that either side is known to have lost score in full only for whoever holds the ground.
int guns_at_stake(const Board& board) {
  const pb::Victory& victory = board.table->scenario().victory();
  int guns = 0;
  for (const Record& record : board.records) {
    if (record.fate == pb::FATE_GONE && board.table->is_unit(record.id)) guns += board.table->unit(record.id).guns();
  }
  return guns * (victory.gun_points() - spiked_gun_points(victory));
}

std::vector<Objective> objectives_of(const Board& board) {
  const Table& table = *board.table;
  std::vector<Objective> objectives;
  for (int index = 0; index < table.scenario().terrain_size(); ++index) {
    const int points = table.scenario().terrain(index).points();
    if (points <= 0) continue;
    const Feature& ground = table.features()[static_cast<std::size_t>(index)];
    const Point twice = ground.box.from + ground.box.to;
    const Point middle{twice.x / 2, twice.y / 2};
    objectives.push_back({&ground, ground.holds(middle) ? middle : ground.outline.front(), points * point});
  }
  for (Objective& objective : objectives) {
    objective.worth += guns_at_stake(board) * point / static_cast<int>(2 * objectives.size());
  }
  return objectives;
}

Worth worth_of_figure(const Table& table, pb::Arm arm) {
  const pb::Victory& victory = table.scenario().victory();
  // Even where losses score nothing, a unit is worth keeping.
  constexpr Worth least = point / 20;
  // B25: either side may hold the ground at the end.
  const Worth gun = (victory.gun_points() + spiked_gun_points(victory)) * point / 2;
  return std::max(
      least, arm == pb::ARM_GUNS ? gun / table.rules().gun_crew() : point / std::max(1, victory.figures_per_point()));
}

Doctrine for_its_part(Doctrine doctrine, bool attacks_a_camp) {
  if (!attacks_a_camp || !doctrine.dash) return doctrine;
  const Doctrine::Dash dash = *doctrine.dash;
  doctrine.caution = dash.caution;
  doctrine.future = dash.future;
  doctrine.thrift = dash.thrift;
  doctrine.command = dash.command;
  return doctrine;
}

int last_turn_for_alarm(const Board& board) {
  const int last = board.table->scenario().victory().last_turn();
  return board.options.alarm_by_turn > 0 ? std::min(last, board.options.alarm_by_turn) : last;
}

// N6.
bool fears_natives(const Picture& picture, Side side) {
  if (side == picture.side) return picture.board.situation.fears_natives;
  return picture.table().scenario().night().fears_natives() == to_proto(side) &&
         std::ranges::any_of(picture.friends, [&](const Troop& troop) {
           return !troop.unit.broken() && picture.table().unit(troop.unit.id).natives();
         });
}

// What is at stake for the last turns in a unit's standing on an objective.
Worth ground_at_stake(const Picture& picture, const Unit& unit) {
  Worth stake = 0;
  for (const Objective& objective : picture.objectives) {
    if (can_hold_ground(unit) && objective.ground->holds(unit.footprint.centre)) stake += objective.worth;
  }
  return picture.turns_left <= 1 ? stake / 3 : 0;
}

// B16: its own figures grow dearer from when its army is half way to breaking.
Share premium_of(const Picture& picture, const Unit& unit) {
  Share premium = unit.is_guns() ? 0 : picture.doctrine.future * std::min(picture.turns_left, longest_future_turns);
  for (const Tally& tally : picture.board.situation.tallies) {
    if (tally.side != picture.side || unit.side != picture.side) continue;
    const Share spent = scaled(whole, tally.lost, std::max(1, tally.break_point));
    premium += part(picture.doctrine.thrift, std::clamp(2 * spent - whole, 0, whole));
  }
  return premium;
}

Troop priced(const Picture& picture, const Guess& guess) {
  const Unit& unit = guess.unit;
  Troop troop{guess};
  troop.needs = leadership(picture.board, unit, fears_natives(picture, unit.side)).needs();
  troop.each_figure = part(worth_of_figure(picture.table(), unit.arm), whole + premium_of(picture, unit));
  const Worth worth = troop.worth();
  if (unit.is_guns()) {
    troop.pushed = part(worth, cost_of_disorder);
    troop.routed = worth;
    return troop;
  }
  const bool strays = picture.table().night() != nullptr && !picture.table().unit(unit.id).natives();
  const Share strayed = strays ? lost_in_the_dark : 0;
  const Share rout = picture.enemy_replies ? picture.doctrine.cost_of_rout : whole - strayed;
  // B5: with so few left, it is as good as gone if it breaks.
  const bool remnant = 3 * unit.figures < unit.orders.starting_figures;
  const Worth stake = ground_at_stake(picture, unit);
  troop.pushed = stake + part(worth, strayed + (picture.enemy_replies ? cost_of_disorder : 0));
  troop.routed = stake + part(worth, remnant ? whole : strayed + rout / (unit.broken() ? 3 : 1));
  return troop;
}

// K1: the enemy's losses are as last seen.
Worth lead_of(const Picture& picture) {
  const Table& table = picture.table();
  const int alarm_turn = picture.board.situation.alarm_turn;
  const Worth delay = alarm_turn > 0 ? delay_points(table, alarm_turn) * point : 0;
  Worth lead = table.sleepers() == picture.side ? delay : -delay;
  for (const Record& record : picture.board.records) {
    Worth lost = 0;
    if (table.is_commander(record.id)) {
      if (record.fate != pb::FATE_UNSPECIFIED) lost = picture.worth_of_commander(record.id);
    } else if (record.fate != pb::FATE_JOINED) {
      const pb::RosterUnit& roster = table.unit(record.id);
      const int left = record.fate == pb::FATE_GONE ? 0 : record.figures;
      lost = std::max(0, roster.figures() - left) * worth_of_figure(table, roster.arm());
    }
    lead += table.side_of(record.id) == picture.side ? -lost : lost;
  }
  for (const Objective& objective : picture.objectives) {
    const auto holds = [&](const Troop& troop) {
      return can_hold_ground(troop.unit) && objective.ground->holds(troop.unit.footprint.centre);
    };
    if (std::ranges::any_of(picture.friends, holds)) {
      if (std::ranges::none_of(picture.foes, holds)) lead += objective.worth;
    } else {
      lead -= objective.worth;
    }
  }
  return lead;
}

}  // namespace

Picture::Picture(Board seen, Side own, const Doctrine& given)
    : board(std::move(seen)),
      side(own),
      doctrine(for_its_part(given, table().sleepers() == enemy_of(own))),
      turns_left(last_turn(board) - board.situation.turn),
      alarm_due(last_turn_for_alarm(board)),
      enemy_replies(turns_left > 0 || side == Side::first),
      enemy_sleeps(board.situation.before_alarm && board.situation.turn != board.options.alarm_by_turn),
      objectives(objectives_of(board)) {
  for (const Unit& unit : board.units) {
    if (unit.side == side) friends.push_back(priced(*this, {unit, unit.id}));
  }
  for (const Guess& guess : guess_enemies(board, side, doctrine.thorough)) foes.push_back(priced(*this, guess));
  lead = lead_of(*this);
}

Worth Picture::worth_of_commander(PieceId id) const {
  const pb::Victory& victory = table().scenario().victory();
  return point * (table().commander(id).general() ? victory.general_points() : victory.commander_points());
}

Point heart_of_battle(const Picture& picture) {
  if (picture.objectives.empty()) return camp_of(picture.table(), enemy_of(picture.side));
  return picture.objectives.front().centre;
}

std::optional<pb::Formation> fighting_formation(const Table& table, const Unit& unit) {
  for (const pb::Formation formation : {pb::FORMATION_LINE, pb::FORMATION_SKIRMISH, pb::FORMATION_DEPLOYED}) {
    if (may_take(table.unit(unit.id), formation)) return formation;
  }
  return unit.is_guns() ? std::nullopt : std::optional(unit.formation);
}

bool gives_way(const Table& table, const Unit& unit) { return unit.skirmishing() && table.unit(unit.id).natives(); }

bool can_hold_ground(const Unit& unit) { return !unit.is_guns() && !unit.broken(); }

}  // namespace bivouac::tabletop::bots
