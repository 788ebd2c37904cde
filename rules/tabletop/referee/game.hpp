// A world as the server holds it.
#pragma once

#include <memory>

#include "rules/core/ruleset.hpp"
#include "rules/tabletop/referee/world.hpp"

namespace bivouac::tabletop {

class Game final : public State {
 public:
  explicit Game(World world);

  [[nodiscard]] Ruled<Step> apply(Seat seat, const api::Order& order, Dice& dice) const override;
  [[nodiscard]] api::View view(Viewer viewer) const override;
  [[nodiscard]] Status status() const override;
  [[nodiscard]] std::optional<Step> lift_fog() const override;
  [[nodiscard]] std::string save() const override;

  [[nodiscard]] const World& world() const { return world_; }

 private:
  [[nodiscard]] std::string prompt(Viewer viewer) const;

  World world_;
  PerViewer<Board> pictures_;
};

}  // namespace bivouac::tabletop
