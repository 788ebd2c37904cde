#include "clients/bots/random_bot.hpp"

namespace bivouac {

api::Order RandomBot::choose(const api::View& view, Seat seat, SeededDice& whim) const {
  std::vector<api::Order> orders = rules_.suggest(view, seat);
  ensure(!orders.empty(), "an awaited seat has a suggestion");
  return std::move(orders[whim.below(orders.size())]);
}

}  // namespace bivouac
