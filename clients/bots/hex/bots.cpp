#include "clients/bots/hex/bots.hpp"

#include <map>

#include "clients/bots/hex/tactician.hpp"

namespace bivouac::hex {

std::unique_ptr<Bot> make_bot(std::string_view level) {
  static const std::map<std::string_view, Temperament> levels{
      {"recruit", {.error = 1.5}},
      {"regular", {}},
      {"veteran", {.foresight = 0.5, .reading = 0.5}},
  };
  const auto found = levels.find(level);
  return found == levels.end() ? nullptr : std::make_unique<Tactician>(found->second);
}

}  // namespace bivouac::hex
