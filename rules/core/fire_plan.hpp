// What the rule sets' fire plans share: keeping a player's choices, and telling when an agreed shot has changed.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "rules/core/open_rules.hpp"

namespace bivouac {

using FireChoices = std::span<const api::FireChoice>;

// Null if there is none for that unit.
const api::FireChoice* choice_for(FireChoices choices, std::uint32_t unit);
// Null while it holds its fire.
const api::FirePlan::Shot* chosen_shot(const api::FirePlan::Firer& firer);
// Gives the firer the target that was chosen for it, or none if it is to hold. False if that is still to be proposed.
bool keep_choice(FireChoices choices, api::FirePlan::Firer& firer);

// Puts the firers in the order in which the player confirmed them, since their odds hold in no other. False, with
// nothing changed, if no shot has been confirmed.
template <typename Firers, typename UnitOf>
bool keep_confirmed_order(FireChoices choices, Firers& firers, UnitOf unit_of) {
  if (std::ranges::none_of(choices, &api::FireChoice::has_agreed)) return false;
  std::ranges::stable_sort(firers, {}, [&](const auto& firer) {
    return std::ranges::find(choices, std::invoke(unit_of, firer), &api::FireChoice::unit) - choices.begin();
  });
  return true;
}

// Why a shot can no longer be fired.
struct LapsedShot {
  std::string firer;
  std::string sentence;
};

// Fills in `changed` and `dropped`. `lapse` is asked about each agreed shot that the plan does not list. It gives
// nothing for a unit that has fired, or is not the seat's.
void review_agreed_shots(FireChoices choices,
                         const std::function<std::optional<LapsedShot>(const api::FireChoice&)>& lapse,
                         api::FirePlan& plan);

// From thousandths. It never rounds a doubt to a certainty.
std::string chance_in_words(int chance);

}  // namespace bivouac
