#include "clients/bots/tabletop/doctrine.hpp"

#include <array>
#include <utility>

namespace bivouac::tabletop::bots {

std::optional<Doctrine> doctrine_of(std::string_view level) {
  static constexpr std::array<std::pair<std::string_view, Doctrine>, 9> levels{{
      {"recruit", {.drilled = false, .together = 0, .caution = 0, .follow_up = 300, .blur = 600}},
      {"regular", {}},
      {"veteran", {.guesses = true, .thorough = true, .chooses_set_up = true, .caution = 700, .caution_per_point = 40}},
      {"plan-never-fire", {.habit = Habit::never_fire, .volley = 0}},
      {"plan-never-charge", {.habit = Habit::never_charge}},
      {"plan-sit-still", {.habit = Habit::sit_still}},
      {"plan-wait", {.habit = Habit::wait_in_the_dark}},
      {"plan-run-away", {.habit = Habit::run_away}},
      {"plan-hit-and-run", {.habit = Habit::hit_and_run}},
  }};
  for (const auto& [name, doctrine] : levels) {
    if (name == level) return doctrine;
  }
  return std::nullopt;
}

}  // namespace bivouac::tabletop::bots
