#include "rules/hex/referee/scenario.hpp"

#include <fmt/format.h>

#include "rules/hex/open/turn.hpp"
#include "rules/hex/referee/drawing.hpp"
#include "rules/hex/referee/saved.hpp"
#include "rules/hex/referee/state.hpp"

namespace bivouac::hex {
namespace {

constexpr const char* printed_victory_key = "printed_victory";
constexpr const char* four_phases_key = "four_phases";

std::size_t slot_of(Variant variant) { return (variant.printed_victory ? 2U : 0U) + (variant.four_phases ? 1U : 0U); }

v1::View view_under(v1::View view, Variant variant) {
  v1::Terms& terms = *view.mutable_terms();
  terms.set_printed_victory(variant.printed_victory);
  terms.set_four_phases(variant.four_phases);
  // H5.
  terms.add_phases(v1::PHASE_LINE);
  terms.add_phases(variant.four_phases ? v1::PHASE_RUSH : v1::PHASE_CHARGE);
  if (variant.four_phases) terms.add_phases(v1::PHASE_ASSAULT);
  terms.add_phases(v1::PHASE_SPECIAL);
  // H27: the printed victory has neither that rule nor H29.
  if (variant.printed_victory) {
    terms.clear_last_turn();
    for (v1::Army& army : *view.mutable_armies()) army.clear_breaks_at();
    for (v1::Unit& unit : *view.mutable_units()) unit.clear_confined();
  }
  return view;
}

void add_switch(api::ScenarioInfo& info, const char* key, const char* label, const char* description) {
  api::OptionInfo& option = *info.add_options();
  option.set_key(key);
  option.set_label(label);
  option.set_description(description);
  option.mutable_flag()->set_standard(false);
}

void add_preset(api::ScenarioInfo& info, const char* name, const char* description, bool as_printed) {
  api::Preset& preset = *info.add_presets();
  preset.set_name(name);
  preset.set_description(description);
  for (const char* key : {printed_victory_key, four_phases_key}) {
    (*preset.mutable_options()->mutable_fields())[key].set_bool_value(as_printed);
  }
}

}  // namespace

void offer_variants(api::ScenarioInfo& info) {
  add_switch(info, printed_victory_key, "Printed victory",
             "No last turn, no breaking point for an army, and a general may leave the camp.");
  add_switch(info, four_phases_key, "Four phases", "Assaults have a phase of their own, after the rushes.");
  add_preset(info, "Balanced", "Three phases a turn, a last turn, and an army that can break: either side can win.",
             false);
  add_preset(info, "As printed", "Four phases a turn and no last turn: only the published victory terms end it.", true);
}

HexScenario::HexScenario(Script script) : script_(std::move(script)) {
  for (const bool printed_victory : {false, true}) {
    for (const bool four_phases : {false, true}) {
      const Variant variant{printed_victory, four_phases};
      views_[slot_of(variant)] = view_under(script_.view, variant);
    }
  }
  for (const v1::View& view : views_) setups_.emplace_back(view);
}

const Setup& HexScenario::setup(Variant variant) const { return setups_[slot_of(variant)]; }

std::shared_ptr<const State> HexScenario::start(const Options& options) const {
  const auto chosen = [&](const char* key) { return options.contains(key) && options.at(key) != 0; };
  const Setup& chosen_setup = setup({chosen(printed_victory_key), chosen(four_phases_key)});
  Game game{Position(chosen_setup, script_.tokens)};
  for (const Side side : both_sides) game.position.ammunition[side] = chosen_setup.army(side).ammunition();
  open_battle(game.position);
  return state_of(shared_from_this(), std::move(game));
}

std::expected<std::shared_ptr<const State>, std::string> HexScenario::load(std::string_view bytes, int format) const {
  if (format != saved_format) {
    return std::unexpected(fmt::format("the game is saved in format {}; this Bivouac reads {}", format, saved_format));
  }
  auto game = load_game(*this, bytes);
  if (!game) return std::unexpected(game.error());
  return state_of(shared_from_this(), *std::move(game));
}

std::string HexScenario::draw() const { return draw_svg(script_.info.title(), Position(setup({}), script_.tokens)); }

}  // namespace bivouac::hex
