#pragma once

#include "rules/core/dice.hpp"
#include "rules/core/open_rules.hpp"

namespace bivouac {

// A bot keeps nothing between orders, so it goes on after a restart and serves many threads at once.
class Bot {
 public:
  virtual ~Bot() = default;

  // A legal order for a seat that is awaited. `whim` is the bot's own chance, never the match's dice.
  [[nodiscard]] virtual api::Order choose(const api::View& view, Seat seat, SeededDice& whim) const = 0;
};

}  // namespace bivouac
