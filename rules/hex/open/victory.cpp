#include "rules/hex/open/victory.hpp"

namespace bivouac::hex {
namespace {

bool suffers(const Position& position, Side side, Cause cause) {
  const v1::Army& army = position.setup().army(side);
  switch (cause) {
    case Cause::general_lost: return fallen_general(position, side) != no_unit;
    case Cause::army_broken: return army.breaks_at() > 0 && position.troops_broken(side) >= army.breaks_at();
    case Cause::destroyed: return army.loses_without_troops() && position.troops_broken(side) == army.troops();
    case Cause::out_of_ammunition: return army.loses_without_ammunition() && position.ammunition[side] == 0;
    case Cause::last_turn: return position.over() && index_of(side) != position.setup().terms().holds_field();
  }
  return false;
}

}  // namespace

UnitId fallen_general(const Position& position, Side side) {
  for (const UnitId id : position.setup().units(side)) {
    if (position.token(id).broken && position.setup().unit(id).vital()) return id;
  }
  return no_unit;
}

std::optional<Defeat> defeat_in(const Position& position) {
  for (const Cause cause :
       {Cause::general_lost, Cause::army_broken, Cause::destroyed, Cause::out_of_ammunition, Cause::last_turn}) {
    // H28: there is no draw. Where one attack beats both sides in the same way, the attacker wins.
    for (const Side side : {enemy_of(position.turn.side), position.turn.side}) {
      if (suffers(position, side, cause)) return Defeat{side, cause};
    }
  }
  return std::nullopt;
}

}  // namespace bivouac::hex
