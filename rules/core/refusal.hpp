#pragma once

#include <expected>
#include <stdexcept>
#include <string>
#include <utility>

namespace bivouac {

// Why an order is not allowed: the rule's id, and its sense in a player's words.
struct Refusal {
  std::string rule;
  std::string message;

  bool operator==(const Refusal&) const = default;
};

template <typename T = void>
using Ruled = std::expected<T, Refusal>;

inline std::unexpected<Refusal> refuse(std::string rule, std::string message) {
  return std::unexpected(Refusal{std::move(rule), std::move(message)});
}

// The only thing that the rules throw. The server freezes the match in which it happens.
class BrokenInvariant : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

inline void ensure(bool holds, const char* invariant) {
  if (!holds) throw BrokenInvariant(invariant);
}

}  // namespace bivouac
