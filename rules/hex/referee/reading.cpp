#include "rules/hex/referee/reading.hpp"

#include <fmt/format.h>

#include "rules/core/terms.hpp"
#include "rules/core/text.hpp"

namespace bivouac::hex {
namespace {

// The match and the other victory terms use these.
constexpr std::array<std::string_view, 9> taken_reasons{"resignation",  "time",      "agreement",
                                                        "adjudication", "abandoned", "general_lost",
                                                        "army_broken",  "destroyed", "out_of_ammunition"};

void read_last_turn(const Field& field, Script& script) {
  v1::Terms& terms = *script.view.mutable_terms();
  terms.set_last_turn(field["number"].integer(1, max_turns));
  const auto winner = field["winner"].choice({script.info.sides(0).id(), script.info.sides(1).id()});
  terms.set_holds_field(static_cast<int>(winner.value_or(0)));

  script.time_reason = folded(field["reason"].text("last_turn"));
  const std::string& reason = script.time_reason;
  if (reason.empty() || reason.size() > 40 ||
      reason.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") != std::string::npos) {
    field["reason"].mistake("must be at most 40 of a-z and _, such as \"dawn\"");
  } else if (std::ranges::find(taken_reasons, reason) != taken_reasons.end()) {
    field["reason"].mistake(fmt::format("\"{}\" names another way in which a game ends; choose a new word", reason));
  }
  script.time_summary = field["summary"].present() ? read_name(field["summary"], 200)
                                                   : fmt::format("The last turn is over, and the {} hold the field.",
                                                                 script.info.sides(terms.holds_field()).name());
}

void read_command(const Field& field, v1::Terms& terms) {
  terms.set_command_range(field["range"].integer(0, max_map_side, 2));
  terms.set_commander_bonus(field["commander_bonus"].integer(0, max_modifier, 1));
  terms.set_general_bonus(field["general_bonus"].integer(0, max_modifier, 1));
}

void read_combat(const Field& field, v1::Terms& terms) {
  if (const Field penalty = field["flank_penalty"]; penalty.present()) {
    terms.set_flank_penalty(penalty.integer(0, max_modifier));
  }
  terms.set_evade_every_charge(field["evade_every_charge"].flag(false));
  terms.set_marksmen(field["marksmen"].flag(false));
}

void read_printed_victory(const Field& field, Script& script) {
  if (field.present() && script.info.teaching()) field.mistake("a teaching scenario has no match options");
  script.printed_victory.lull_turns = field["lull_turns"].integer(1, max_turns, 0);
  if (script.view.armies_size() != 2) return;
  for (const Side side : both_sides) {
    const v1::Army& army = script.view.armies(index_of(side));
    script.printed_victory.ammunition[side] = field["ammunition"][script.info.sides(index_of(side)).id()].integer(
        army.loses_without_ammunition() ? 1 : 0, max_ammunition, army.ammunition());
  }
}

}  // namespace

std::string read_name(const Field& field, std::size_t max_letters) {
  std::string name(trimmed(field.text()));
  if (!field.is_text()) return name;
  if (name.empty()) {
    field.mistake("must not be empty");
  } else if (first_letters(name, max_letters).size() < name.size()) {
    field.mistake(fmt::format("must be at most {} letters", max_letters));
    name.resize(first_letters(name, max_letters).size());
  } else if (std::ranges::any_of(name, [](unsigned char letter) { return letter < ' '; })) {
    field.mistake("must be one line of plain text");
  }
  return name;
}

void take_name(const Field& field, const std::string& name, std::set<std::string>& taken) {
  if (!taken.insert(folded(name)).second && !name.empty()) field.mistake(fmt::format("\"{}\" is used twice", name));
}

Script read_script(const Field& file, api::ScenarioInfo heading) {
  Script script{std::move(heading)};
  read_map(file, *script.view.mutable_map());
  read_armies(file, script);
  read_last_turn(file["last_turn"], script);
  read_command(file["command"], *script.view.mutable_terms());
  read_combat(file["combat"], *script.view.mutable_terms());
  read_printed_victory(file["printed_victory"], script);
  script.question_seconds = file["question_seconds"].integer(5, 7 * 24 * 60 * 60, 60);
  if (!script.info.teaching()) offer_variants(script);
  read_presets(file, script.info);
  return script;
}

}  // namespace bivouac::hex
