#include "rules/hex/open/strike.hpp"

namespace bivouac::hex {

Strike::Strike(const Position& position, v1::StrikeKind kind, Placed striker, Placed target, Aim aim)
    : kind_(kind), unit_(striker.unit), target_(target.unit) {
  const v1::Card& card = position.setup().card(unit_);
  damage_ = {v1::MODIFIER_KIND_DAMAGE, card.damage()};
  const v1::Terms& terms = position.setup().terms();
  // H23, H35: only a marksman can hit a commander without a natural 20.
  if (kind == v1::STRIKE_KIND_SNIPE && !terms.marksmen()) {
    needed_ = natural_twenty;
    return;
  }
  switch (kind) {
    case v1::STRIKE_KIND_ASSAULT: damage_ = {v1::MODIFIER_KIND_CHARGE_DAMAGE, card.charge_damage()}; return;
    case v1::STRIKE_KIND_HAND_TO_HAND: damage_ = {v1::MODIFIER_KIND_HAND_TO_HAND, card.hand_to_hand()}; return;
    // H18: the shot at a charger takes no other modifier.
    case v1::STRIKE_KIND_DEFENSIVE_SHOT: add(v1::MODIFIER_KIND_VERSUS_CHARGE, card.versus_charge()); break;
    case v1::STRIKE_KIND_RUSH:
      damage_ = {v1::MODIFIER_KIND_CHARGE_DAMAGE, card.charge_damage()};
      add(v1::MODIFIER_KIND_CHARGE_ATTACK, card.charge_attack());
      break;
    default: add(v1::MODIFIER_KIND_ATTACK, card.attack());
  }
  if (kind != v1::STRIKE_KIND_DEFENSIVE_SHOT) {
    add_leadership(position, striker);
    add_cover(position, target);
  }
  if (aim == Aim::to_the_flank) add(v1::MODIFIER_KIND_FLANK, -terms.flank_penalty());
  int needed = total_to_hit;
  for (const Modifier& modifier : modifiers()) needed -= modifier.value;
  needed_ = std::clamp(needed, 1, natural_twenty);
}

void Strike::add(v1::ModifierKind kind, int value, std::uint32_t source) {
  if (value != 0) modifiers_[count_++] = {kind, value, source};
}

// H16.
void Strike::add_leadership(const Position& position, Placed striker) {
  const Setup& setup = position.setup();
  const Side side = setup.side(unit_);
  const auto near = [&](UnitId leader) {
    const Token& token = position.token(leader);
    return !token.broken && distance(token.at, striker.at) <= setup.terms().command_range();
  };
  if (!setup.is_commander(unit_)) {
    const UnitId own = setup.unit(unit_).commander();
    if (own != no_unit && near(own)) add(v1::MODIFIER_KIND_COMMANDER, setup.terms().commander_bonus(), own);
    const auto generals = setup.generals(side);
    const auto general = std::ranges::find_if(generals, near);
    if (general != generals.end()) add(v1::MODIFIER_KIND_GENERAL, setup.terms().general_bonus(), *general);
  }
  const v1::Army& army = setup.army(side);
  if (army.has_leader() && position.turn.number <= army.leader().last_turn()) {
    add(v1::MODIFIER_KIND_LEADER, army.leader().bonus());
  }
}

void Strike::add_cover(const Position& position, Placed target) {
  const Setup& setup = position.setup();
  add(v1::MODIFIER_KIND_TERRAIN, -setup.terrain(target.at).defence(), setup.terrain_index(target.at));
  // H3: the targets of the opening volley are defenceless.
  if (position.turn.phase != v1::PHASE_VOLLEY) add(v1::MODIFIER_KIND_DEFENCE, -setup.card(target_).defence());
}

void resolve(Position& position, const Strike& strike, Dice& dice, Log log) {
  const Token& target = position.token(strike.target());
  const int d20 = strike.rolls_to_hit() ? dice.roll(20) : 0;
  const bool hit = d20 >= strike.needed();
  const bool killed = strike.kills_on_twenty() && d20 == natural_twenty;
  const int d6 = hit && !killed ? dice.roll(6) : 0;
  int damage = 0;
  if (hit) {
    damage = killed ? target.strength : strike.damage(d6, d20 == natural_twenty);
    position.wound(strike.target(), damage);
  }
  position.undo = v1::UNDO_BARRED_BY_DIE;
  if (position.setup().terms().lull_turns() > 0) position.last_fight = position.turn.number;
  if (log == nullptr) return;

  v1::Strike& told = *new_event(*log).mutable_strike();
  told.set_kind(strike.kind());
  told.set_unit(strike.unit());
  told.set_target(strike.target());
  told.set_d20(d20);
  for (const Modifier& modifier : strike.modifiers()) write(modifier, *told.add_modifiers());
  told.set_needed(strike.needed());
  if (!hit) return;
  told.set_d6(d6);
  if (d6 != 0 && strike.damage_modifier().value != 0) write(strike.damage_modifier(), *told.add_damage_modifiers());
  if (d6 != 0 && d20 == natural_twenty) {
    write({v1::MODIFIER_KIND_NATURAL_TWENTY, natural_twenty_damage}, *told.add_damage_modifiers());
  }
  told.set_damage(damage);
  told.set_strength_left(target.strength);
  told.set_broke(target.broken);
}

void write(const Modifier& modifier, v1::Modifier& message) {
  message.set_kind(modifier.kind);
  message.set_value(modifier.value);
  message.set_source(modifier.source);
}

}  // namespace bivouac::hex
