#pragma once

#include "clients/bots/hex/temperament.hpp"
#include "rules/core/bot.hpp"

namespace bivouac::hex {

// Moves each unit to its best hex, then makes the best attack that is left, until none is worth making.
class Tactician final : public Bot {
 public:
  explicit Tactician(const Temperament& temperament) : Tactician(temperament, temperament) {}
  // The second is for the side that wins if the battle reaches its last turn.
  Tactician(const Temperament& attacking, const Temperament& holding) : attacking_(attacking), holding_(holding) {}

  [[nodiscard]] api::Order choose(const api::View& view, Seat seat, SeededDice& whim) const override;

 private:
  Temperament attacking_;
  Temperament holding_;
};

}  // namespace bivouac::hex
