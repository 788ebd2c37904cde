#include "server/match/model/fair_dice.hpp"

#include <sodium.h>

#include "rules/core/refusal.hpp"
#include "server/base/secrets.hpp"

namespace bivouac {

DiceKey dice_key(std::string_view secret, const std::vector<std::string>& nonces) {
  std::string message;
  for (const std::string& nonce : nonces) {
    for (const unsigned shift : {24U, 16U, 8U, 0U}) message += static_cast<char>(nonce.size() >> shift);
    message += nonce;
  }
  ensure(secret.size() == crypto_auth_hmacsha256_KEYBYTES, "a dice secret has 32 bytes");
  DiceKey key;
  crypto_auth_hmacsha256(key.data(), bytes_of(message), message.size(), bytes_of(secret));
  return key;
}

int FairDice::roll(int sides) {
  ensure(sides >= 1 && sides <= 256, "a die has 1 to 256 sides");
  // The bytes past the last whole round of faces would favour the low ones.
  const int fair_bytes = 256 - 256 % sides;
  int byte = next_byte();
  while (byte >= fair_bytes) byte = next_byte();
  return rolls_.emplace_back(Roll{sides, byte % sides + 1}).value;
}

int FairDice::next_byte() {
  const std::uint64_t number = spent_ / block_.size();
  if (block_number_ != number) {
    constexpr std::array<unsigned char, crypto_stream_chacha20_ietf_NONCEBYTES> nonce{};
    block_.fill(0);
    crypto_stream_chacha20_ietf_xor_ic(block_.data(), block_.data(), block_.size(), nonce.data(),
                                       static_cast<std::uint32_t>(number), key_.data());
    block_number_ = number;
  }
  return block_[spent_++ % block_.size()];
}

}  // namespace bivouac
