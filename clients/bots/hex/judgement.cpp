#include "clients/bots/hex/judgement.hpp"

#include <numeric>

#include "rules/hex/open/charge.hpp"
#include "rules/hex/open/fire.hpp"
#include "rules/hex/open/victory.hpp"

namespace bivouac::hex {
namespace {

constexpr double troop_worth = 10;
// A battle with no last turn is fought as if it ended in this one, so that two bots never wait for each other.
constexpr int turns_of_an_open_battle = 24;
constexpr int turns_of_haste = 4;
// About what an army inflicts for each card that it spends, its charges included.
constexpr double loss_to_a_card = 2;
constexpr double most_need = 2;
constexpr std::ptrdiff_t most_followers = 4;

double chance(int thousandths) { return static_cast<double>(thousandths) / certain; }

int turns_left(const Position& position) {
  const int last_turn = position.setup().terms().last_turn();
  return std::max(0, (last_turn > 0 ? last_turn : turns_of_an_open_battle) - position.turn.number);
}

// Whether the side in turn wins by waiting.
bool time_is_on_its_side(const Position& position) {
  const v1::Terms& terms = position.setup().terms();
  if (terms.holds_field() != index_of(position.turn.side)) return false;
  // H36: a lull is no use to a side that has lost the camp.
  if (terms.lull_turns() > 0) {
    return position.turn.number - position.last_fight <= 1 || camp_holder(position) == position.turn.side;
  }
  return terms.last_turn() > 0 || turns_left(position) > turns_of_haste;
}

double average_troop_strength(const Setup& setup) {
  int sum = 0;
  for (UnitId id = 1; id <= setup.unit_count(); ++id) sum += setup.is_commander(id) ? 0 : setup.card(id).strength();
  return static_cast<double>(sum) / (setup.army(Side::first).troops() + setup.army(Side::second).troops());
}

// The least strength whose loss would beat this side's troops.
int strength_to_beat(const Position& position, Side side) {
  const Setup& setup = position.setup();
  std::vector<int> margins;
  for (const UnitId unit : position.units(side)) {
    if (!setup.is_commander(unit)) margins.push_back(position.strength_to_break(unit));
  }
  std::ranges::sort(margins);
  if (const int breaks_at = setup.army(side).breaks_at(); breaks_at > 0) {
    margins.resize(std::max(0, breaks_at - position.troops_broken(side)));
  }
  return std::accumulate(margins.begin(), margins.end(), 0);
}

}  // namespace

Judgement::Judgement(const Position& position, const Temperament& temperament, SeededDice& whim)
    : position_(position),
      setup_(position.setup()),
      temperament_(temperament),
      whim_(whim),
      side_(position.turn.side),
      holds_(time_is_on_its_side(position)),
      worth_of_strength_(troop_worth / average_troop_strength(setup_)),
      wound_weights_(setup_.unit_count(), 1) {
  if (!holds_) patience_ = std::min(1.0, static_cast<double>(turns_left(position)) / turns_of_haste);
  advance_ = holds_ ? temperament.advance_holding : temperament.advance_attacking;
  weight_[side_] = patience_ * (holds_ ? temperament.caution_holding : temperament.caution_attacking);
  weight_[enemy_of(side_)] = 1;
  for (const Side side : both_sides) card_price_[side] = card_price(side);
  if (temperament.teamwork == 0) return;
  for (const UnitId enemy : position.units(enemy_of(side_))) {
    wound_weights_[enemy - 1] += temperament.teamwork * followers(enemy);
  }
  for (const UnitId own : position.units(side_)) wound_weights_[own - 1] += temperament.peril * followers(own);
}

// H25: a card is dear when few are left for the work.
double Judgement::card_price(Side side) const {
  if (!setup_.army(side).loses_without_ammunition()) return temperament_.spare_card;
  const double could_inflict = loss_to_a_card * std::max(1, position_.ammunition[side]);
  const double need = std::min(most_need, strength_to_beat(position_, enemy_of(side)) / could_inflict);
  return need * need * (side == side_ ? temperament_.thrift : temperament_.drain);
}

// The troops that could attack a unit after the first that does.
double Judgement::followers(UnitId unit) const {
  const auto near = std::ranges::count_if(position_.enemies_of(unit), [&](UnitId other) {
    const Token& token = position_.token(other);
    return !token.attacked && distance(token.at, position_.token(unit).at) <= rush_reach && !setup_.is_commander(other);
  });
  return static_cast<double>(std::min(near, most_followers) - 1);
}

// A charge that can be evaded mostly is. It is still worth something if it uses up the target's one evasion (H17).
double Judgement::share_that_stand() const { return setup_.terms().evade_every_charge() ? 0.1 : 0.3; }

double Judgement::unit_worth(UnitId unit, double strength) const {
  const v1::Card& card = setup_.card(unit);
  const bool own = setup_.side(unit) == side_;
  const double left = (strength - card.breaks_at()) / (card.strength() - card.breaks_at());
  const double focus = temperament_.focus + (own ? temperament_.own_focus : 0);
  const double share = focus + ((1 - focus) * left * (1 + (temperament_.brittleness * (1 - left))));
  if (setup_.unit(unit).vital()) return share * temperament_.vital_worth;
  if (setup_.is_commander(unit))
    return share * (temperament_.commander_worth + (own ? 0 : temperament_.enemy_commander));
  const double by_strength = worth_of_strength_ * card.strength();
  return share * (by_strength + (temperament_.head_count * (troop_worth - by_strength)));
}

double Judgement::loss(UnitId unit, const Harm& harm) const {
  if (harm.hit_chance == 0) return 0;
  const double strength = position_.token(unit).strength;
  const double blow = static_cast<double>(harm.expected_loss) / harm.hit_chance;
  const double now = unit_worth(unit, strength);
  const double wound = now - unit_worth(unit, std::max(strength - blow, setup_.card(unit).breaks_at() + 1.0));
  return weight_[setup_.side(unit)] *
         ((chance(harm.break_chance) * now) +
          (chance(harm.hit_chance - harm.break_chance) * wound * wound_weights_[unit - 1]));
}

double Judgement::worth(const Fire& fire) const {
  // H25: the last card loses the battle.
  if (position_.ammunition[side_] == 1 && setup_.army(side_).loses_without_ammunition()) return -troop_worth;
  const Forecast forecast = forecast_of(position_, fire);
  const double drawn = forecast.own.hit_chance > 0 ? card_price_[enemy_of(side_)] : 0;
  return loss(fire.target, forecast.target) - loss(fire.unit, forecast.own) - card_price_[side_] + drawn;
}

double Judgement::worth(const Charge& charge) const {
  const Forecast forecast = forecast_of(position_, charge);
  const double liking = charge.kind == v1::CHARGE_KIND_RUSH ? temperament_.rush_liking : temperament_.assault_liking;
  const double fought =
      loss(charge.target, forecast.target) - loss(charge.unit, forecast.own) + card_price_[enemy_of(side_)] + liking;
  return evasion_hexes(position_, charge).empty() ? fought : share_that_stand() * fought;
}

Prospect Judgement::prospect(Placed attacker, Placed target, bool with_charges) const {
  const Side side = setup_.side(attacker.unit);
  const bool answers = position_.ammunition[enemy_of(side)] > 0;
  const auto dealt = [&](v1::StrikeKind kind) { return harm_of(position_, {position_, kind, attacker, target}); };
  const auto taken = [&](v1::StrikeKind kind, Aim aim = Aim::ahead) {
    return loss(attacker.unit, harm_of(position_, {position_, kind, target, attacker, aim}));
  };

  Prospect prospect;
  const bool commander = setup_.is_commander(target.unit);
  if (position_.ammunition[side] > 0 && (!commander || setup_.card(attacker.unit).sniper())) {
    const Harm shot = dealt(commander ? v1::STRIKE_KIND_SNIPE : v1::STRIKE_KIND_SHOT);
    prospect.shot = loss(target.unit, shot) - card_price_[side];
    const auto reply = [&](Aim aim) {
      return (1 - chance(shot.break_chance)) * (taken(v1::STRIKE_KIND_RETURN_FIRE, aim) - card_price_[enemy_of(side)]);
    };
    if (answers) prospect.reply = reply(Aim::ahead);
    if (answers && setup_.terms().has_flank_penalty()) prospect.flank_reply = reply(Aim::to_the_flank);
  }
  if (!with_charges) return prospect;

  const double stands = setup_.card(target.unit).mounted() ? share_that_stand() : 1;
  const double met = answers ? taken(v1::STRIKE_KIND_DEFENSIVE_SHOT) - card_price_[enemy_of(side)] : 0;
  const Harm blow = dealt(v1::STRIKE_KIND_ASSAULT);
  const double struck_back = (1 - chance(blow.break_chance)) * taken(v1::STRIKE_KIND_HAND_TO_HAND);
  const bool own = side == side_;
  prospect.rush =
      stands * (loss(target.unit, dealt(v1::STRIKE_KIND_RUSH)) - met + (own ? temperament_.rush_liking : 0));
  prospect.assault = stands * (loss(target.unit, blow) - met - struck_back + (own ? temperament_.assault_liking : 0));
  return prospect;
}

double Judgement::slip() const {
  return temperament_.error == 0 ? 0 : temperament_.error * (whim_.roll(201) - 101) / 100;
}

}  // namespace bivouac::hex
