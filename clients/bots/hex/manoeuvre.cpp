#include "clients/bots/hex/manoeuvre.hpp"

#include "rules/hex/open/charge.hpp"
#include "rules/hex/open/fire.hpp"

namespace bivouac::hex {
namespace {

// Troops this near the enemy are in the fight.
constexpr int fighting_steps = 3;
constexpr int safe_steps = 5;
constexpr int guarding_hexes = 2;
constexpr int lunging_hexes = 5;
// A unit this near to breaking will hardly survive another hit.
constexpr int one_blow = 4;
// Small worths that settle what is otherwise even.
constexpr double worth_of_staying = 0.02;
constexpr double worth_of_facing_the_enemy = 0.03;
// A unit turns on the spot only for a gain that a player would trouble to take.
constexpr double trouble_of_turning = 0.2;
constexpr double worth_of_keeping_up = 0.1;

std::vector<Hex> goals_of(const Position& position, const Temperament& temperament) {
  std::vector<Hex> vital;
  std::vector<Hex> all;
  for (const UnitId enemy : position.units(enemy_of(position.turn.side))) {
    const bool is_vital = position.setup().unit(enemy).vital();
    if (is_vital) vital.push_back(position.token(enemy).at);
    if (is_vital || !position.setup().is_commander(enemy)) all.push_back(position.token(enemy).at);
  }
  return temperament.hunts && !vital.empty() ? vital : all;
}

// From 0 for a fresh unit toward 1 for one about to break.
double wear(const Position& position, UnitId unit) {
  const v1::Card& card = position.setup().card(unit);
  return static_cast<double>(card.strength() - position.token(unit).strength) / (card.strength() - card.breaks_at());
}

}  // namespace

Manoeuvre::Manoeuvre(const Judgement& judgement)
    : judgement_(judgement),
      position_(judgement.position()),
      setup_(position_.setup()),
      temperament_(judgement.temperament()),
      foresight_(judgement),
      steps_(steps_to(setup_, goals_of(position_, temperament_))) {
  for (const Side side : both_sides) {
    for (const UnitId unit : position_.units(side)) {
      if (setup_.unit(unit).vital()) vitals_[side].push_back(position_.token(unit).at);
    }
  }
}

double Manoeuvre::charge_worth(Placed unit, UnitId target, const Prospect& prospect) const {
  const Hex there = position_.token(target).at;
  if (adjacent(unit.at, there)) return std::max(prospect.rush, prospect.assault);
  const bool has_step = std::ranges::any_of(all_facings, [&](Facing facing) {
    const Hex step = neighbour(unit.at, facing);
    return adjacent(step, there) && position_.may_stand(unit.unit, step);
  });
  return has_step && !halts(position_, unit.unit, unit.at) ? prospect.rush : 0;
}

Manoeuvre::Attacks Manoeuvre::attacks_from(Placed unit) const {
  const v1::Card& card = setup_.card(unit.unit);
  const Token& token = position_.token(unit.unit);
  const bool fires = temperament_.fires && bar_to_firing(position_, unit.unit) == Bar::none;
  const bool charges = temperament_.charges && !token.attacked &&
                       (position_.turn.phase == v1::PHASE_LINE || !setup_.is_infantry(unit.unit));
  Attacks attacks;
  for (const UnitId target : position_.enemies_of(unit.unit)) {
    const Token& enemy = position_.token(target);
    const int apart = distance(unit.at, enemy.at);
    const bool in_range = fires && apart <= card.range();
    const bool in_reach = charges && apart <= rush_reach;
    if (!in_range && !in_reach) continue;

    const Prospect prospect = judgement_.prospect(unit, {target, enemy.at}, in_reach);
    const double reply = in_arc(enemy.at, enemy.facing, unit.at) ? prospect.reply : prospect.flank_reply;
    const double shot = in_range ? prospect.shot - (apart <= setup_.card(target).range() ? reply : 0) : 0;
    const double charge = in_reach ? charge_worth(unit, target, prospect) : 0;
    attacks.charge = std::max(attacks.charge, charge);
    const bool bears = in_arc(unit.at, token.facing, enemy.at) || !needs_arc(setup_, {unit.unit, target});
    attacks.unmoved = std::max({attacks.unmoved, charge, bears ? shot : 0});
    if (card.sniper()) attacks.sniping = std::max(attacks.sniping, shot);
    for (const Facing facing : all_facings) {
      double& best = attacks.moved[facing];
      best = std::max({best, charge, !card.sniper() && in_arc(unit.at, facing, enemy.at) ? shot : 0});
    }
  }
  return attacks;
}

bool Manoeuvre::led_by_another_general(UnitId troop, UnitId general) const {
  return setup_.unit(general).general() && std::ranges::any_of(setup_.generals(position_.turn.side), [&](UnitId other) {
           const Token& token = position_.token(other);
           return other != general && !token.broken &&
                  distance(token.at, position_.token(troop).at) <= setup_.terms().command_range();
         });
}

// H16: a commander is of use near those of his troops that are fighting.
double Manoeuvre::leading_worth(Placed commander) const {
  double worth = 0;
  int nearest = unreachable;
  for (const UnitId troop : position_.units(position_.turn.side)) {
    if (setup_.is_commander(troop)) continue;
    if (!setup_.unit(commander.unit).general() && setup_.unit(troop).commander() != commander.unit) continue;
    const Hex there = position_.token(troop).at;
    nearest = std::min(nearest, distance(commander.at, there));
    if (distance(commander.at, there) <= setup_.terms().command_range()) {
      const double share = led_by_another_general(troop, commander.unit) ? 1 - temperament_.delegation : 1;
      worth += share * temperament_.support * (steps_from(there) <= fighting_steps ? 1 : 0.2);
    }
  }
  return nearest == unreachable ? 0 : worth - (worth_of_keeping_up * std::max(0, nearest - 1));
}

// What the troops around a hex are worth in the turns that the odds do not reach.
double Manoeuvre::company_worth(Placed unit) const {
  if (temperament_.shoulder == 0 && temperament_.grit == 0) return 0;
  const auto troops_within = [&](Side side, int reach) {
    return static_cast<double>(std::ranges::count_if(position_.units(side), [&](UnitId other) {
      return other != unit.unit && distance(unit.at, position_.token(other).at) <= reach && !setup_.is_commander(other);
    }));
  };
  const Side side = position_.turn.side;
  return judgement_.patience() *
         ((temperament_.shoulder * troops_within(side, 1)) +
          (temperament_.grit * wear(position_, unit.unit) * troops_within(enemy_of(side), rush_reach)));
}

// H26: troops work their way toward the enemy's vital unit, and do not stray far from their own.
double Manoeuvre::vital_ground_worth(Placed unit) const {
  const auto apart = [&](Hex there) { return distance(unit.at, there); };
  const auto hexes_to = [&](Side side) {
    return vitals_[side].empty() ? 0 : apart(std::ranges::min(vitals_[side], {}, apart));
  };
  const Side side = position_.turn.side;
  const int to_quarry = hexes_to(enemy_of(side));
  return -(temperament_.pursuit * to_quarry) - (temperament_.lunge * std::min(to_quarry, lunging_hexes)) -
         (temperament_.guard * std::max(0, hexes_to(side) - guarding_hexes));
}

double Manoeuvre::ground_worth(Placed unit) const {
  const int steps = steps_from(unit.at);
  const double cover = steps <= fighting_steps ? temperament_.cover * setup_.terrain(unit.at).defence() : 0;
  if (judgement_.advance() < 0) return -judgement_.advance() * steps;
  if (setup_.is_commander(unit.unit) && judgement_.patience() > 0) return leading_worth(unit);
  // A side that can wait comes within range, and closer only when there is nothing to fire.
  const bool closes = !judgement_.holds() || !temperament_.fires || position_.ammunition[position_.turn.side] <= 1;
  const int wanted = closes ? 1 : setup_.card(unit.unit).range();
  const bool failing = position_.strength_to_break(unit.unit) <= one_blow &&
                       position_.token(unit.unit).strength < setup_.card(unit.unit).strength();
  const double shelter = failing ? judgement_.patience() * temperament_.withdrawal * std::min(steps, safe_steps) : 0;
  return cover + shelter + company_worth(unit) + vital_ground_worth(unit) -
         (judgement_.advance() * std::max(0, steps - wanted));
}

Manoeuvre::Station Manoeuvre::station(Placed unit) {
  const double heed = setup_.is_commander(unit.unit) ? temperament_.commander_foresight : temperament_.foresight;
  Station station{unit.at, attacks_from(unit)};
  const ByFacing danger = heed > 0 ? foresight_.danger(unit) : ByFacing{};
  station.ground = ground_worth(unit) + (temperament_.stalking * station.attacks.sniping) + judgement_.slip();
  for (const Facing facing : all_facings) station.risk[facing] = heed * danger[facing];
  return station;
}

std::optional<Move> Manoeuvre::best_move(UnitId unit, const Reach& reach) {
  const Token& token = position_.token(unit);
  std::vector<Station> stations;
  for (const Reach::Stop& stop : reach.stops()) stations.push_back(station({unit, stop.hex}));
  // H24: after a charge it can come back to about the best place that it could go to now. A vital unit takes no such
  // chance.
  const double refuge = std::ranges::max(stations, {}, &Station::rest).rest();
  const double raiding = setup_.is_infantry(unit) || setup_.unit(unit).vital() ? 0 : temperament_.raiding;

  std::optional<Move> best;
  std::optional<double> best_worth;
  for (const Station& there : stations) {
    const Facing to_enemy = facing_the_enemy(position_, unit, there.hex);
    const double raid = there.attacks.charge > 0 ? there.attacks.charge + (raiding * (refuge - there.rest())) : 0;
    for (const Facing facing : all_facings) {
      const bool stays = there.hex == token.at && facing == token.facing;
      const double attack = std::max(raid, stays ? there.attacks.unmoved : there.attacks.moved[facing]);
      const double trouble = there.hex == token.at ? trouble_of_turning : 0;
      const double worth = there.ground + attack + (stays ? worth_of_staying : -trouble) +
                           (facing == to_enemy ? worth_of_facing_the_enemy : 0) - there.risk[facing];
      if (best_worth && worth <= *best_worth) continue;
      best_worth = worth;
      best = stays ? std::nullopt : std::optional(Move{unit, there.hex, facing});
    }
  }
  return best;
}

}  // namespace bivouac::hex
