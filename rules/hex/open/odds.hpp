#pragma once

#include "rules/hex/open/orders.hpp"
#include "rules/hex/open/strike.hpp"

namespace bivouac::hex {

// Chances and expected losses are in thousandths, rounded to the nearest, but never to a certainty that is none.
inline constexpr int certain = 1000;

// What an attack is likely to do to one of its two units.
struct Harm {
  int hit_chance = 0;
  int expected_loss = 0;
  int break_chance = 0;
};

struct Forecast {
  Harm target;
  Harm own;
};

// One strike alone.
Harm harm_of(const Position& position, const Strike& strike);

// A whole attack with its reactions. A charge's target is taken to stand.
Forecast forecast_of(const Position& position, const Fire& fire);
Forecast forecast_of(const Position& position, const Charge& charge);

}  // namespace bivouac::hex
