#include "clients/bots/tabletop/outlook.hpp"

#include <cstdlib>
#include <limits>

#include "clients/bots/tabletop/opening.hpp"
#include "clients/bots/tabletop/tricks.hpp"
#include "rules/tabletop/open/charge.hpp"
#include "rules/tabletop/open/fire.hpp"
#include "rules/tabletop/open/hours.hpp"
#include "rules/tabletop/open/movement.hpp"
#include "rules/tabletop/open/troops.hpp"

namespace bivouac::tabletop::bots {
namespace {

// Each is a part of a unit's worth: for each turn's march while the enemy sleeps, and for being in column near him.
constexpr Share haste = 240;
constexpr Share column_near_sleepers = 200;
constexpr Share column_near_enemy = 60;
// And for each point that it takes off the next test to keep silent.
constexpr Share cost_of_noise = 30;
// An attack for which the attacker must first move, against one that is ready.
constexpr Share after_a_move = 750;
// An enemy who could charge may well fire instead.
constexpr Share dares_to_charge = 750;
constexpr Length creeping_distance = 9 * inch;
constexpr Length rushing_distance = 3 * inch;
constexpr int turns_to_rush = 3;

Unit once_formed(Unit unit) {
  unit.state = pb::STATE_FORMED;
  return unit;
}

// B5: its Rally comes before its next orders.
Share chance_to_be_formed(const Troop& troop) {
  if (troop.unit.broken()) return 0;
  return troop.unit.formed() ? whole : chance_to_pass(troop.needs);
}

// How far a corner must swing to bring the target well into the arc.
Length wheel_toward(const Unit& unit, Point target) {
  constexpr Angle near_enough = 20;
  if (unit.skirmishing()) return 0;
  const Footprint& place = unit.footprint;
  const Angle off = std::abs(turn_between(place.facing, bearing(target - place.centre)));
  return std::max(0, off - near_enough) * std::max(place.front, 4 * inch) / 115;
}

bool wants_out(const Picture& picture) {
  switch (picture.doctrine.habit) {
    case Habit::run_away: return true;
    case Habit::hit_and_run: return !picture.board.situation.before_alarm && picture.lead > 0;
    case Habit::raid: return !picture.board.situation.before_alarm;
    default: return false;
  }
}

}  // namespace

Outlook::Outlook(const Picture& picture, const Troop& troop, std::span<const Standing> standings)
    : picture_(&picture),
      troop_(troop),
      fighting_(fighting_formation(picture.table(), troop.unit)),
      stride_(std::max(inch, mover_of(picture.rules(), once_formed(troop.unit)).allowance)),
      caution_(picture.doctrine.caution) {
  if (troop.unit.is_guns()) caution_ += picture.doctrine.gun_caution;
  if (!picture.enemy_replies) caution_ = 0;
  choose_goal();
  matchups_.reserve(picture.foes.size());
  for (std::size_t foe = 0; foe < picture.foes.size(); ++foe) {
    Matchup& matchup = matchups_.emplace_back(&picture.foes[foe]);
    for (std::size_t other = 0; other < standings.size(); ++other) {
      if (picture.friends[other].unit.id == troop.unit.id) continue;
      matchup.elsewhere = std::max(matchup.elsewhere, standings[other].threats[foe]);
      matchup.claimed = matchup.claimed || standings[other].quarry == matchup.foe;
    }
  }
}

void Outlook::choose_goal() {
  const Table& table = picture_->table();
  const Point here = troop_.unit.footprint.centre;
  retires_ = !fighting_ || wants_out(*picture_);
  if (retires_) {
    // Not to the very edge, where one retreat would take it off the table.
    const Length margin = fighting_ && !flees() ? picture_->doctrine.guard : 8 * inch;
    const Point far = here + towards(table.army(picture_->side).retreat_facing(), longest_table);
    const Point size = table.edges().to;
    goal_ = {std::max(margin, std::min(far.x, size.x - margin)), std::max(margin, std::min(far.y, size.y - margin))};
    near_enough_ = 4 * inch;
    return;
  }
  if (const auto entry = entry_to_block(*picture_, troop_.unit)) {
    detached_ = true;
    goal_ = *entry;
    near_enough_ = rushing_distance;
    return;
  }
  goal_ = camp_of(table, enemy_of(picture_->side));
  near_enough_ = picture_->enemy_sleeps ? creeping_distance : picture_->doctrine.guard;
  Length least = std::numeric_limits<Length>::max();
  const auto consider = [&](Point place) {
    if (length_of(place - here) >= least) return;
    least = length_of(place - here);
    goal_ = place;
  };
  for (const Objective& objective : picture_->objectives) consider(objective.centre);
  if (picture_->objectives.empty()) {
    for (const Troop& foe : picture_->foes) consider(foe.unit.footprint.centre);
  } else if (picture_->turns_left < turns_to_rush) {
    near_enough_ = rushing_distance;
  }
  if (picture_->board.situation.before_alarm && table.sleepers() != picture_->side) {
    goal_ = aim_of_march(*picture_, troop_.unit, goal_);
    // The camp need not lie where it did, so it goes on until it finds somebody.
    if (std::ranges::none_of(picture_->foes, &Troop::shown_as)) near_enough_ = 0;
  }
  if (troop_.unit.is_guns()) near_enough_ = picture_->rules().gun_close();
}

// A raider backs away, and minds whom he loses by it.
bool Outlook::flees() const { return retires_ && fighting_ && picture_->doctrine.habit != Habit::raid; }

bool Outlook::faces_away_from_goal() const {
  const Footprint& place = troop_.unit.footprint;
  const Point way = goal_ - place.centre;
  return length_of(way) > near_enough_ + stride_ && std::abs(turn_between(place.facing, bearing(way))) > 90;
}

Worth Outlook::our_charge(Matchup& matchup, bool flank) {
  std::optional<Worth>& gain = matchup.our_charge[flank ? 1 : 0];
  if (!gain) {
    Troop charger = troop_;
    charger.unit = once_formed(charger.unit);
    const Charger alone{&charger, flank};
    gain = weigh_assault(*picture_, {&alone, 1}, *matchup.foe).gain;
  }
  return *gain;
}

Worth Outlook::his_charge(Matchup& matchup, bool flank) {
  std::optional<Worth>& gain = matchup.his_charge[flank ? 1 : 0];
  if (!gain) {
    Troop charger = *matchup.foe;
    charger.unit = once_formed(charger.unit);
    const Charger alone{&charger, flank};
    gain = part(weigh_assault(*picture_, {&alone, 1}, troop_).gain, chance_to_be_formed(*matchup.foe));
  }
  return *gain;
}

// What it could do to him from close by, in its fighting formation.
Worth Outlook::best_attack(Matchup& matchup) {
  if (!matchup.best_attack) {
    Troop ready = troop_;
    ready.unit = once_formed(ready.unit);
    ready.unit.formation = *fighting_;
    const int loss = volley_odds(picture_->board, ready.unit, matchup.foe->unit, true).expected_loss();
    matchup.best_attack = part(harm_of_fire(*picture_, *matchup.foe, loss), picture_->doctrine.volley);
    if (!ready.unit.is_guns()) {
      const Charger alone{&ready, false};
      matchup.best_attack = std::max(*matchup.best_attack, weigh_assault(*picture_, {&alone, 1}, *matchup.foe).gain);
    }
  }
  return *matchup.best_attack;
}

// Leaves out who is in the way, which will have changed by then, unless the enemy sleeps.
bool Outlook::could_charge(const Unit& charger, const Unit& target, Length apart) const {
  if (charger.is_guns() || charger.broken() || apart > picture_->sight()) return false;
  const Unit formed = once_formed(charger);
  if (picture_->enemy_sleeps && picture_->doctrine.drilled) return !bar_charge(picture_->board, formed, target);
  const Length allowance = charge_allowance(picture_->rules(), formed);
  return apart <= allowance && in_arc(formed, target.footprint) &&
         (2 * apart < allowance || slide_to(picture_->table(), formed, target).cost.total() <= allowance);
}

// He may move before he fires.
Worth Outlook::his_volley(const Troop& foe, Length apart) const {
  const auto ranges = ranges_of(picture_->table(), foe.unit);
  if (!ranges || foe.unit.broken()) return 0;
  Unit firer = foe.unit;
  Length move = mover_of(picture_->rules(), firer).reach();
  if (firer.in_column()) {
    firer.formation = pb::FORMATION_LINE;
    move /= 3;
  }
  if (!in_arc(firer, troop_.unit.footprint)) {
    move -= wheel_toward(firer, troop_.unit.footprint.centre);
    if (move < 0 || firer.is_guns()) return 0;
  }
  const Length nearest = apart - move;
  const bool shows = troop_.unit.shooting || (picture_->table().night() != nullptr && apart <= picture_->sight());
  if (nearest > ranges->far || (nearest > picture_->sight() && !shows)) return 0;
  if (chance_to_be_formed(foe) > whole / 2) firer.state = pb::STATE_FORMED;
  const int loss = volley_odds(picture_->board, firer, troop_.unit, nearest <= ranges->close).expected_loss();
  const Share comes_on = apart <= ranges->close ? whole : after_a_move;
  return part(harm_of_fire(*picture_, troop_, loss), comes_on);
}

Worth Outlook::threat(Matchup& matchup, Length apart) {
  const Unit& foe = matchup.foe->unit;
  Worth worst = his_volley(*matchup.foe, apart);
  if (could_charge(foe, troop_.unit, apart)) {
    worst = std::max(worst, part(his_charge(matchup, strikes_flank(foe, troop_.unit)), dares_to_charge));
  } else if (const Length notice = 3 * picture_->rules().move_line(); !fighting_ && !foe.is_guns() && apart < notice) {
    worst = std::max(worst, scaled(his_charge(matchup, false), notice - apart, notice));
  }
  return part(worst, matchup.foe->belief);
}

// He attacks only one of us, so a place costs mostly what it adds to his best choice.
Worth Outlook::added_threat(Matchup& matchup, Length apart) {
  const Worth worst = threat(matchup, apart);
  return worst - part(std::min(worst, matchup.elsewhere), picture_->doctrine.safety_in_numbers);
}

Worth Outlook::prospect(Matchup& matchup, Length apart) {
  const Troop& foe = *matchup.foe;
  const Unit& unit = troop_.unit;
  const Length strikes_from = unit.is_guns() ? picture_->rules().gun_close() : picture_->rules().move_line();
  const Length march = std::max(0, apart - strikes_from) + wheel_toward(unit, foe.unit.footprint.centre);
  const Length pace = unit.formation == pb::FORMATION_DEPLOYED ? stride_ / 3 : stride_;
  const Share turns = scaled(whole, march, pace) + (unit.formation == *fighting_ ? 0 : whole / 2);
  Worth gain = scaled(best_attack(matchup), after_a_move, whole + turns);
  if (could_charge(unit, foe.unit, apart)) {
    gain = std::max(gain, part(our_charge(matchup, strikes_flank(unit, foe.unit)), chance_to_be_formed(troop_)));
  }
  // A sleeper needs only one charger.
  if (matchup.claimed && picture_->board.situation.before_alarm) gain /= 3;
  return part(gain, foe.belief);
}

// The costly checks are made only for a volley that would be the best so far.
Worth Outlook::better_volley(const Troop& foe, Length apart, Worth to_beat) const {
  const Unit& firer = troop_.unit;
  const Unit& target = picture_->as_shown(foe);
  const auto ranges = ranges_of(picture_->table(), firer);
  if (!ranges || apart > ranges->far || (apart > picture_->sight() && !target.shooting)) return to_beat;
  const VolleyOdds odds = volley_odds(picture_->board, firer, target);
  Worth harm = part(harm_of_fire(*picture_, foe, odds.expected_loss()), foe.shown_as != 0 ? whole : foe.belief / 2);
  if (harm <= to_beat || bar_target(picture_->board, firer, target)) return to_beat;
  if (odds.mistake_on > 0 && picture_->doctrine.thorough) {
    harm -= scaled(harm_of_mistake(*picture_, firer), odds.mistake_on, 6);
  }
  return std::max(harm, to_beat);
}

Worth Outlook::ground() const {
  const Unit& unit = troop_.unit;
  const Length march = std::max(0, length_of(goal_ - unit.footprint.centre) - near_enough_);
  Share turns = scaled(whole, march, stride_) + (retires_ || unit.formation == *fighting_ ? 0 : whole / 2);
  if (!fighting_ && faces_away_from_goal()) turns += scaled(whole, picture_->rules().backward_percent(), 100);
  const bool hurries = picture_->enemy_sleeps || detached_ || flees();
  Worth worth = -part(part(troop_.worth(), turns), hurries ? haste : picture_->doctrine.urgency);
  if (retires_ || detached_ || !can_hold_ground(unit) || picture_->board.situation.before_alarm) return worth;
  for (const Objective& objective : picture_->objectives) {
    const auto holders = std::ranges::count_if(picture_->friends, [&](const Troop& other) {
      return other.unit.id != unit.id && can_hold_ground(other.unit) &&
             objective.ground->holds(other.unit.footprint.centre);
    });
    const Worth stake = objective.worth / (1 + 2 * picture_->turns_left) / static_cast<int>(1 + 3 * holders);
    if (objective.ground->holds(unit.footprint.centre)) {
      worth += stake;
    } else if (picture_->turns_left > 0) {
      // Enough to draw it on while there is still time to get there.
      const Length reach = stride_ * (picture_->turns_left + 1);
      worth += scaled(stake, std::max(0, reach - length_of(objective.centre - unit.footprint.centre)), reach);
    }
  }
  return worth;
}

// B15.
Worth Outlook::captures() const {
  const Board& board = picture_->board;
  if (!picture_->doctrine.drilled || board.situation.before_alarm) return 0;
  Worth worth = 0;
  for (const Commander& commander : board.commanders) {
    const auto escorts = [&](const Troop& foe) {
      return !foe.unit.broken() && within(board.rules(), commander, foe.unit.footprint, board.rules().escort_range());
    };
    if (commander.side != picture_->side &&
        within(board.rules(), commander, troop_.unit.footprint, board.rules().capture_range()) &&
        std::ranges::none_of(picture_->foes, escorts)) {
      worth += picture_->worth_of_commander(commander.id);
    }
  }
  return worth;
}

// N18.
Worth Outlook::noise() const {
  const Silence noise = noise_of(picture_->board, troop_.unit);
  return part(troop_.worth(), -cost_of_noise * (noise.earshot + noise.road));
}

Worth Outlook::judge(const Footprint& place) {
  troop_.unit.footprint = place;
  const Doctrine& doctrine = picture_->doctrine;
  const bool asleep = picture_->enemy_sleeps;
  const bool fires = doctrine.volley > 0 && !bar_firing(picture_->board, troop_.unit);
  const bool attacks = !retires_ && !detached_ && picture_->turns_left > 0;
  Worth volley = 0;
  Length nearest = longest_table;
  for (Matchup& matchup : matchups_) {
    matchup.apart = distance(place, matchup.foe->unit.footprint);
    if (!matchup.foe->unit.broken()) nearest = std::min(nearest, matchup.apart);
    if (fires) volley = better_volley(*matchup.foe, matchup.apart, volley);
  }
  // N1: if it fires, it shows.
  troop_.unit.shooting = volley > 0;
  Worth danger = 0;
  Worth next = 0;
  for (Matchup& matchup : matchups_) {
    if (caution_ > 0 && !asleep) danger += added_threat(matchup, matchup.apart);
    if (attacks) next = std::max(next, prospect(matchup, matchup.apart));
  }
  Worth worth = ground() + captures() + part(volley, doctrine.volley) - part(danger, caution_) +
                part(next, asleep ? whole : doctrine.follow_up);
  if (troop_.unit.in_column() && nearest < (asleep ? creeping_distance : 2 * picture_->rules().move_line())) {
    worth -= part(troop_.worth(), asleep ? column_near_sleepers : column_near_enemy);
  }
  if (asleep && picture_->doctrine.drilled) worth -= noise();
  if (matchups_.empty() && fighting_) {
    const Angle front = picture_->table().army(picture_->side).retreat_facing() + 180;
    worth -= std::abs(turn_between(place.facing, front));
  }
  if (!flees() && has_drawn_back(picture_->board, troop_.unit)) worth -= troop_.worth() / 6;
  return worth;
}

Standing Outlook::standing_at(const Footprint& place) {
  troop_.unit.footprint = place;
  const bool asleep = picture_->enemy_sleeps;
  Standing standing;
  standing.threats.reserve(matchups_.size());
  Worth best = 0;
  for (Matchup& matchup : matchups_) {
    const Length apart = distance(place, matchup.foe->unit.footprint);
    standing.threats.push_back(asleep || caution_ <= 0 ? 0 : threat(matchup, apart));
    if (!asleep || !could_charge(troop_.unit, matchup.foe->unit, apart)) continue;
    const Worth gain = our_charge(matchup, false) / (matchup.claimed ? 3 : 1);
    if (gain > best) standing.quarry = matchup.foe;
    best = std::max(best, gain);
  }
  return standing;
}

Worth Outlook::danger_at(const Footprint& place, const Troop* beaten, Share chance) {
  troop_.unit.footprint = place;
  Worth danger = 0;
  for (Matchup& matchup : matchups_) {
    const Worth worst = added_threat(matchup, distance(place, matchup.foe->unit.footprint));
    danger += matchup.foe == beaten ? part(worst, whole - chance) : worst;
  }
  return part(danger, caution_);
}

}  // namespace bivouac::tabletop::bots
