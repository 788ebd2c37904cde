#pragma once

#include <cstdint>

namespace bivouac {

class Dice {
 public:
  virtual ~Dice() = default;

  // From 1 to `sides`, which is at most 256.
  virtual int roll(int sides) = 0;
};

// Quick dice for simulations, bots and tests (SplitMix64): the same on every machine, and not secret.
class SeededDice final : public Dice {
 public:
  explicit SeededDice(std::uint64_t seed) : state_(seed) {}

  int roll(int sides) override { return 1 + static_cast<int>(below(static_cast<std::uint64_t>(sides))); }

  std::uint64_t below(std::uint64_t count) { return next() % count; }

  std::uint64_t next() {
    std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ (mixed >> 30U)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111ebU;
    return mixed ^ (mixed >> 31U);
  }

 private:
  std::uint64_t state_;
};

}  // namespace bivouac
