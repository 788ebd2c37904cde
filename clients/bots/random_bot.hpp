#pragma once

#include "rules/core/bot.hpp"

namespace bivouac {

// Picks among the suggestions, so it plays any rule set.
class RandomBot final : public Bot {
 public:
  explicit RandomBot(const OpenRules& rules) : rules_(rules) {}

  [[nodiscard]] api::Order choose(const api::View& view, Seat seat, SeededDice& whim) const override;

 private:
  const OpenRules& rules_;
};

}  // namespace bivouac
