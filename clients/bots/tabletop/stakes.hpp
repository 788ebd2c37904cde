// What a volley or a charge can be expected to gain, from the open rules' odds.
#pragma once

#include <span>

#include "clients/bots/tabletop/picture.hpp"

namespace bivouac::tabletop::bots {

// `loss` is expected, in hundredths of a figure. B11's test is counted too.
Worth harm_of_fire(const Picture& picture, const Troop& target, int loss);

// N2: the harm to friends, if the firer's volley goes astray.
Worth harm_of_mistake(const Picture& picture, const Unit& firer);

struct Charger {
  const Troop* troop;
  bool flank;
};

struct Assault {
  Worth gain = 0;  // for the chargers' side
  Share wins = 0;
};

// Over every way in which the chargers may pass their tests, with closing fire and what befalls the loser.
Assault weigh_assault(const Picture& picture, std::span<const Charger> chargers, const Troop& target);

}  // namespace bivouac::tabletop::bots
