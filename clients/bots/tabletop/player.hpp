#pragma once

#include "clients/bots/tabletop/doctrine.hpp"
#include "rules/core/bot.hpp"

namespace bivouac::tabletop::bots {

// Plays any tabletop scenario by one doctrine.
class Player final : public Bot {
 public:
  explicit Player(const Doctrine& doctrine) : doctrine_(doctrine) {}

  [[nodiscard]] api::Order choose(const api::View& view, Seat seat, SeededDice& whim) const override;

 private:
  Doctrine doctrine_;
};

}  // namespace bivouac::tabletop::bots
