#include "clients/bots/hex/bots.hpp"

#include <map>

#include "clients/bots/hex/tactician.hpp"

namespace bivouac::hex {

std::unique_ptr<Bot> make_bot(std::string_view level) {
  static const std::map<std::string_view, Temperament> levels{
      {"recruit", {.advance_attacking = 0.8, .thrift = 1.6, .rush_liking = 0, .assault_liking = -1.5, .error = 2.5}},
      {"regular", {}},
      {"veteran",
       {.vital_worth = 90,
        .commander_worth = 1.8,
        .foresight = 0.42,
        .rehearsal = 0.95,
        .teamwork = 0.15,
        .withdrawal = 0.65}},
      // Each of these is the regular with one idea, for checking that a scenario has no cheap way to win.
      {"plan-never-fire", {.fires = false}},
      {"plan-never-charge", {.charges = false}},
      {"plan-always-charge", {.advance_holding = 0.5, .rush_liking = 5, .assault_liking = 6}},
      {"plan-sit-still", {.moves = false}},
      {"plan-run-away", {.advance_attacking = -3, .advance_holding = -3}},
      {"plan-hunt-general", {.advance_attacking = 2, .vital_worth = 200, .hunts = true}},
  };
  const auto found = levels.find(level);
  return found == levels.end() ? nullptr : std::make_unique<Tactician>(found->second);
}

}  // namespace bivouac::hex
