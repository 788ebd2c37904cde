#include "clients/bots/hex/judgement.hpp"

#include "rules/hex/open/charge.hpp"
#include "rules/hex/open/fire.hpp"

namespace bivouac::hex {
namespace {

constexpr double troop_worth = 10;
// A charge that can be evaded mostly is.
constexpr double share_that_stand = 0.3;
// A battle with no last turn is fought as if it ended in this one, so that two bots never wait for each other.
constexpr int turns_of_an_open_battle = 24;
constexpr int turns_of_haste = 4;

double chance(int thousandths) { return static_cast<double>(thousandths) / certain; }

int turns_left(const Position& position) {
  const int last_turn = position.setup().terms().last_turn();
  return std::max(0, (last_turn > 0 ? last_turn : turns_of_an_open_battle) - position.turn.number);
}

}  // namespace

Judgement::Judgement(const Position& position, Side side, const Temperament& temperament)
    : position_(position), setup_(position.setup()), temperament_(temperament), side_(side) {
  const bool timed = setup_.terms().last_turn() > 0;
  const bool holds = setup_.terms().holds_field() == index_of(side) && (timed || turns_left(position) > turns_of_haste);
  if (!holds) patience_ = std::min(1.0, static_cast<double>(turns_left(position)) / turns_of_haste);
  advance_ = holds ? temperament.advance_holding : temperament.advance_attacking;
  weight_[side] = patience_ * (holds ? temperament.caution_holding : temperament.caution_attacking);
  weight_[enemy_of(side)] = 1;
  for (const Side each : both_sides) card_price_[each] = card_price(each);

  follow_up_.assign(setup_.unit_count(), 1);
  if (temperament.teamwork == 0) return;
  for (const UnitId enemy : position.units(enemy_of(side))) {
    const auto near = std::ranges::count_if(position.units(side), [&](UnitId own) {
      const Token& token = position.token(own);
      return !token.attacked && !setup_.is_commander(own) && distance(token.at, position.token(enemy).at) <= 2;
    });
    follow_up_[enemy - 1] += temperament.teamwork * static_cast<double>(std::min<std::ptrdiff_t>(near, 4) - 1);
  }
}

// A card is dear when the side could fire more than it has before the battle ends.
double Judgement::card_price(Side side) const {
  const v1::Army& army = setup_.army(side);
  const double could_fire = 1 + ((army.troops() - position_.troops_broken(side)) * turns_left(position_));
  const double shortage = std::max(0.0, 1 - (position_.ammunition[side] / could_fire));
  if (side == side_) return shortage * temperament_.thrift;
  return army.loses_without_ammunition() ? shortage * temperament_.drain : 0;
}

// Strength matters more, the nearer the unit is to breaking.
double Judgement::unit_worth(UnitId unit, double strength) const {
  const v1::Card& card = setup_.card(unit);
  const double left = (strength - card.breaks_at()) / (card.strength() - card.breaks_at());
  const double focus = setup_.side(unit) == side_ ? temperament_.own_focus : temperament_.focus;
  const double share = focus + ((1 - focus) * left);
  if (setup_.unit(unit).vital()) return share * temperament_.vital_worth;
  return share * (setup_.is_commander(unit) ? temperament_.commander_worth
                                            : troop_worth + temperament_.quality * (card.strength() - 22));
}

double Judgement::loss(UnitId unit, const Harm& harm) const {
  if (harm.hit_chance == 0) return 0;
  const double strength = position_.token(unit).strength;
  const double blow = static_cast<double>(harm.expected_loss) / harm.hit_chance;
  const double now = unit_worth(unit, strength);
  const double wounded = unit_worth(unit, std::max(strength - blow, setup_.card(unit).breaks_at() + 1.0));
  return weight_[setup_.side(unit)] *
         ((chance(harm.break_chance) * now) +
          (chance(harm.hit_chance - harm.break_chance) * (now - wounded) * follow_up_[unit - 1]));
}

double Judgement::worth(const Fire& fire) const {
  const Forecast forecast = forecast_of(position_, fire);
  // H25: the last card loses the battle, unless its shot wins it.
  if (position_.ammunition[side_] == 1 && setup_.army(side_).loses_without_ammunition()) return -troop_worth;
  const double drawn = forecast.own.hit_chance > 0 ? card_price_[enemy_of(side_)] : 0;
  return loss(fire.target, forecast.target) - loss(fire.unit, forecast.own) - card_price_[side_] + drawn;
}

double Judgement::worth(const Charge& charge) const {
  const Forecast forecast = forecast_of(position_, charge);
  const double fought =
      loss(charge.target, forecast.target) - loss(charge.unit, forecast.own) + card_price_[enemy_of(side_)] -
      (charge.kind == v1::CHARGE_KIND_RUSH ? temperament_.rush_reserve : temperament_.assault_reserve);
  return evasion_hexes(position_, charge).empty() ? fought : share_that_stand * fought;
}

Prospect Judgement::prospect(Placed attacker, Placed target, bool with_charges) const {
  const Side side = setup_.side(attacker.unit);
  const bool answers = position_.ammunition[enemy_of(side)] > 0;
  const auto dealt = [&](v1::StrikeKind kind) { return harm_of(position_, {position_, kind, attacker, target}); };
  const auto taken = [&](v1::StrikeKind kind) {
    return loss(attacker.unit, harm_of(position_, {position_, kind, target, attacker}));
  };

  Prospect prospect;
  const bool commander = setup_.is_commander(target.unit);
  if (position_.ammunition[side] > 0 && (!commander || setup_.card(attacker.unit).sniper())) {
    const Harm shot = dealt(commander ? v1::STRIKE_KIND_SNIPE : v1::STRIKE_KIND_SHOT);
    prospect.shot = loss(target.unit, shot) - card_price_[side];
    if (answers) {
      prospect.reply =
          (1 - chance(shot.break_chance)) * (taken(v1::STRIKE_KIND_RETURN_FIRE) - card_price_[enemy_of(side)]);
    }
  }
  if (!with_charges) return prospect;

  const double stands = setup_.card(target.unit).mounted() ? share_that_stand : 1;
  const double met = answers ? taken(v1::STRIKE_KIND_DEFENSIVE_SHOT) - card_price_[enemy_of(side)] : 0;
  const Harm blow = dealt(v1::STRIKE_KIND_ASSAULT);
  prospect.rush = stands * (loss(target.unit, dealt(v1::STRIKE_KIND_RUSH)) - met);
  prospect.assault = stands * (loss(target.unit, blow) - met -
                               ((1 - chance(blow.break_chance)) * taken(v1::STRIKE_KIND_HAND_TO_HAND)));
  if (side == side_) {
    prospect.rush -= temperament_.rush_reserve;
    prospect.assault -= temperament_.assault_reserve;
  }
  return prospect;
}

}  // namespace bivouac::hex
