#pragma once

#include <deque>
#include <initializer_list>
#include <stdexcept>

#include "rules/core/dice.hpp"

namespace bivouac::test {

// Gives the rolls that a test wrote down, and throws if the rules want another.
class ScriptedDice final : public Dice {
 public:
  ScriptedDice() = default;
  ScriptedDice(std::initializer_list<int> rolls) : rolls_(rolls) {}

  int roll(int sides) override {
    if (rolls_.empty()) throw std::runtime_error("the rules rolled a die that the test did not script");
    const int value = rolls_.front();
    rolls_.pop_front();
    if (value < 1 || value > sides) throw std::runtime_error("a scripted roll does not fit its die");
    return value;
  }

  void add(int value, int times = 1) { rolls_.insert(rolls_.end(), times, value); }
  [[nodiscard]] bool spent() const { return rolls_.empty(); }

 private:
  std::deque<int> rolls_;
};

}  // namespace bivouac::test
