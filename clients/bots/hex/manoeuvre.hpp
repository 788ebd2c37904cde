#pragma once

#include <optional>
#include <vector>

#include "clients/bots/hex/foresight.hpp"
#include "rules/core/dice.hpp"

namespace bivouac::hex {

// A misjudgement of up to the temperament's error, either way.
double slip(const Temperament& temperament, SeededDice& whim);

// Chooses where the units of the side in turn should stand.
class Manoeuvre {
 public:
  Manoeuvre(const Position& position, const Judgement& judgement, const Temperament& temperament);

  // For a unit that may move; nothing if it does best to stay as it is.
  [[nodiscard]] std::optional<Move> best_move(UnitId unit, SeededDice& whim);

 private:
  // The worth of the unit's best attack this turn, having moved there and without a move.
  struct Attacks {
    ByFacing moved{};
    double unmoved = 0;
  };

  [[nodiscard]] Attacks attacks_from(Placed unit) const;
  [[nodiscard]] double charge_worth(Placed unit, UnitId target, const Prospect& prospect) const;
  [[nodiscard]] double ground_worth(Placed unit) const;
  [[nodiscard]] double leading_worth(Placed commander) const;
  [[nodiscard]] int steps_from(Hex hex) const { return steps_[setup_.cell(hex)]; }

  const Position& position_;
  const Setup& setup_;
  const Judgement& judgement_;
  const Temperament& temperament_;
  Foresight foresight_;
  std::vector<int> steps_;
};

}  // namespace bivouac::hex
