#pragma once

#include <vector>

#include "clients/bots/hex/judgement.hpp"

namespace bivouac::hex {

using ByFacing = PerFacing<double>;

// Looks one turn ahead: where each enemy could move, and its best attack from there.
class Foresight {
 public:
  explicit Foresight(const Judgement& judgement);

  // What the enemy would gain next turn from this unit standing here, for each way that it might face.
  [[nodiscard]] ByFacing danger(Placed unit);

 private:
  struct Threat {
    // Where the enemy could attack from; empty until it is needed.
    std::vector<Hex> stops;
    // Its best attack on any unit, that unit, and its best on another.
    double best = 0;
    UnitId best_target = no_unit;
    double second_best = 0;
  };

  const Threat& threat_of(UnitId enemy);
  [[nodiscard]] bool within_reach(UnitId enemy, Hex hex) const;
  [[nodiscard]] ByFacing best_attack(UnitId enemy, const std::vector<Hex>& stops, Placed unit) const;

  const Position& position_;
  const Judgement& judgement_;
  const Temperament& temperament_;
  std::vector<Threat> threats_;
};

}  // namespace bivouac::hex
