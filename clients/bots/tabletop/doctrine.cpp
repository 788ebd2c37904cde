#include "clients/bots/tabletop/doctrine.hpp"

#include <array>
#include <utility>

namespace bivouac::tabletop::bots {

namespace {

constexpr Doctrine recruit{.drilled = false, .together = 0, .caution = 0, .follow_up = 300, .blur = 900};

constexpr Doctrine veteran{.thorough = true,
                           .together = whole + 1,
                           .volley = 1600,
                           .caution = 800,
                           .follow_up = 400,
                           .gun_caution = 800,
                           .safety_in_numbers = whole,
                           .charge_margin = 700,
                           .future = 200,
                           .thrift = 600,
                           .cost_of_rout = 450,
                           .urgency = 30,
                           .command = 25,
                           .guard = 9 * inch,
                           .blur = 0};

constexpr std::array<std::pair<std::string_view, Doctrine>, 9> doctrines{{
    {"recruit", recruit},
    {"regular", {}},
    {"veteran", veteran},
    {"plan-never-fire", {.habit = Habit::never_fire, .volley = 0}},
    {"plan-never-charge", {.habit = Habit::never_charge}},
    {"plan-sit-still", {.habit = Habit::sit_still}},
    {"plan-wait", {.habit = Habit::wait_in_the_dark}},
    {"plan-run-away", {.habit = Habit::run_away}},
    {"plan-hit-and-run", {.habit = Habit::hit_and_run}},
}};

}  // namespace

std::optional<Doctrine> doctrine_of(std::string_view level) {
  for (const auto& [name, doctrine] : doctrines) {
    if (name == level) return doctrine;
  }
  return std::nullopt;
}

std::vector<std::string_view> names_of_plans() {
  std::vector<std::string_view> names;
  for (const auto& [name, doctrine] : doctrines) {
    if (name.starts_with("plan-")) names.push_back(name);
  }
  return names;
}

}  // namespace bivouac::tabletop::bots
