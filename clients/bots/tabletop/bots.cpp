#include "clients/bots/tabletop/bots.hpp"

#include "clients/bots/tabletop/player.hpp"

namespace bivouac::tabletop {

std::unique_ptr<Bot> make_bot(std::string_view level) {
  const auto doctrine = bots::doctrine_of(level);
  return doctrine ? std::make_unique<bots::Player>(*doctrine) : nullptr;
}

std::vector<std::string_view> plan_names() { return bots::names_of_plans(); }

}  // namespace bivouac::tabletop
