#pragma once

#include "clients/bots/hex/temperament.hpp"
#include "rules/core/bot.hpp"

namespace bivouac::hex {

// Moves each unit to its best hex, then makes the best attack that is left, until none is worth making.
class Tactician final : public Bot {
 public:
  explicit Tactician(const Temperament& temperament) : temperament_(temperament) {}

  [[nodiscard]] api::Order choose(const api::View& view, Seat seat, SeededDice& whim) const override;

 private:
  Temperament temperament_;
};

}  // namespace bivouac::hex
