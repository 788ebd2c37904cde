// Reading a fire plan, and answering it as a player would.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "rules/core/fire_plan.hpp"

namespace bivouac::test {

inline api::FireChoice fire_choice(std::uint32_t unit, std::uint32_t target) {
  api::FireChoice choice;
  choice.set_unit(unit);
  choice.set_target(target);
  return choice;
}

// The choices of a player who confirms the plan as it is.
inline std::vector<api::FireChoice> agreement_to(const api::FirePlan& plan) {
  std::vector<api::FireChoice> choices;
  for (const api::FirePlan::Firer& firer : plan.firers()) {
    choices.push_back(fire_choice(firer.unit(), firer.target()));
    if (const auto* shot = chosen_shot(firer)) *choices.back().mutable_agreed() = shot->odds();
  }
  return choices;
}

inline const api::FirePlan::Firer& firer_in(const api::FirePlan& plan, std::uint32_t unit) {
  const auto firer = std::ranges::find(plan.firers(), unit, &api::FirePlan::Firer::unit);
  ensure(firer != plan.firers().end(), "the unit is in the plan");
  return *firer;
}

inline std::vector<std::string> changes_in(const api::FirePlan& plan) {
  std::vector<std::string> changes;
  for (const api::FirePlan::Firer& firer : plan.firers()) {
    if (!firer.changed().empty()) changes.push_back(firer.changed());
  }
  return changes;
}

}  // namespace bivouac::test
