#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/core/dice.hpp"

namespace bivouac {

inline constexpr std::size_t dice_secret_bytes = 32;

using DiceKey = std::array<unsigned char, 32>;

// HMAC-SHA-256, under the secret, of the seats' nonces, each behind its length in four big-endian bytes.
DiceKey dice_key(std::string_view secret, const std::vector<std::string>& nonces);

// Dice that anyone can check once the secret is out: each takes a byte of the key's ChaCha20 stream.
class FairDice final : public Dice {
 public:
  struct Roll {
    int sides;
    int value;
  };

  FairDice(const DiceKey& key, std::uint64_t bytes_spent) : key_(key), spent_(bytes_spent) {}

  int roll(int sides) override;

  [[nodiscard]] std::uint64_t bytes_spent() const { return spent_; }
  [[nodiscard]] const std::vector<Roll>& rolls() const { return rolls_; }

 private:
  int next_byte();

  DiceKey key_;
  std::uint64_t spent_;
  std::array<unsigned char, 64> block_{};
  std::optional<std::uint64_t> block_number_;
  std::vector<Roll> rolls_;
};

}  // namespace bivouac
