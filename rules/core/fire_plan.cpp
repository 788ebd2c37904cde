#include "rules/core/fire_plan.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bivouac {
namespace {

const api::FirePlan::Shot* shot_at(const api::FirePlan::Firer& firer, std::uint32_t target) {
  const auto found = std::ranges::find(firer.shots(), target, &api::FirePlan::Shot::target);
  return found == firer.shots().end() ? nullptr : &*found;
}

// Empty unless it is worse. That a target has been weakened is what the player hoped for, and no reason to ask again.
std::string worsening_of(const std::string& firer, const api::FirePlan::Shot& shot, const api::ShotOdds& was) {
  const api::ShotOdds& now = shot.odds();
  const auto chances = [&](std::string_view words, int before, int after) {
    return fmt::format("{}: {} from {} to {}.", firer, words, chance_in_words(before), chance_in_words(after));
  };
  if (now.may_lose_battle() && !was.may_lose_battle()) return firer + ": its shot could now lose you the battle.";
  if (now.target_broken() && !was.target_broken()) return shot.name() + " has broken already.";
  if (now.mistake_chance() > was.mistake_chance()) {
    return chances("the risk of a mistake in the dark has risen", was.mistake_chance(), now.mistake_chance());
  }
  const auto was_listed = [&](std::uint32_t unit) {
    return std::ranges::find(was.friends_at_risk(), unit) != was.friends_at_risk().end();
  };
  if (!std::ranges::all_of(now.friends_at_risk(), was_listed)) {
    return fmt::format("{}: a friend who was not listed is now at risk ({}).", firer, shot.risk());
  }
  if (now.hit_chance() < was.hit_chance()) {
    return chances("its chance to hit has fallen", was.hit_chance(), now.hit_chance());
  }
  if (now.own_hit_chance() > was.own_hit_chance()) {
    return chances("the risk from return fire has risen", was.own_hit_chance(), now.own_hit_chance());
  }
  if (now.own_break_chance() > was.own_break_chance()) {
    return chances("the risk that it breaks has risen", was.own_break_chance(), now.own_break_chance());
  }
  if (now.hits_on() > was.hits_on()) return firer + ": its target is now at long range.";
  if (now.dice() < was.dice())
    return fmt::format("{}: its dice have fallen from {} to {}.", firer, was.dice(), now.dice());
  if (now.saves_on() != 0 && (was.saves_on() == 0 || now.saves_on() < was.saves_on())) {
    return firer + ": its target now has better cover.";
  }
  return {};
}

}  // namespace

const api::FireChoice* choice_for(FireChoices choices, std::uint32_t unit) {
  const auto found = std::ranges::find(choices, unit, &api::FireChoice::unit);
  return found == choices.end() ? nullptr : &*found;
}

const api::FirePlan::Shot* chosen_shot(const api::FirePlan::Firer& firer) { return shot_at(firer, firer.target()); }

bool keep_choice(FireChoices choices, api::FirePlan::Firer& firer) {
  const api::FireChoice* choice = choice_for(choices, firer.unit());
  if (choice == nullptr || (choice->target() != 0 && shot_at(firer, choice->target()) == nullptr)) return false;
  firer.set_target(choice->target());
  return true;
}

void review_agreed_shots(FireChoices choices,
                         const std::function<std::optional<LapsedShot>(const api::FireChoice&)>& lapse,
                         api::FirePlan& plan) {
  auto& firers = *plan.mutable_firers();
  for (const api::FireChoice& choice : choices) {
    if (!choice.has_agreed() || choice.target() == 0) continue;
    const auto firer = std::ranges::find(firers, choice.unit(), &api::FirePlan::Firer::unit);
    const api::FirePlan::Shot* shot = firer == firers.end() ? nullptr : shot_at(*firer, choice.target());
    if (shot != nullptr) {
      firer->set_changed(worsening_of(firer->name(), *shot, choice.agreed()));
      continue;
    }
    const auto lapsed = lapse(choice);
    if (!lapsed) continue;
    if (firer == firers.end()) {
      plan.add_dropped(fmt::format("{} did not fire. {}", lapsed->firer, lapsed->sentence));
    } else {
      firer->set_changed(lapsed->sentence);
    }
  }
}

std::string chance_in_words(int chance) {
  if (chance > 0 && chance < 10) return "<1%";
  if (chance > 990 && chance < 1000) return ">99%";
  return fmt::format("{}%", (std::clamp(chance, 0, 1000) + 5) / 10);
}

}  // namespace bivouac
