#include "rules/core/battle.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rules/core/text.hpp"

namespace bivouac {
namespace {

std::string prose(const Field& field, std::optional<std::string_view> standard = {}) {
  std::string text(trimmed(field.text(standard)));
  std::erase(text, '\r');
  if (text.empty() && field.is_text() && !standard) field.mistake("must not be empty");
  return text;
}

void read_side(const Field& field, api::ScenarioInfo& heading) {
  const std::string id = folded(prose(field["id"]));
  if (id.size() > 40 || id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos) {
    field["id"].mistake("must be at most 40 of a-z, 0-9 and -, such as \"red-army\"");
  } else if (id == "spectator" || id == "truth") {
    field["id"].mistake(fmt::format("\"{}\" is the name of a viewer; choose another", id));
  } else if (!id.empty() && heading.sides_size() == 1 && heading.sides(0).id() == id) {
    field["id"].mistake("both sides have this id");
  }
  auto& side = *heading.add_sides();
  // One that is too long is still a choice wherever a side is named.
  side.set_id(abridged(id));
  side.set_name(prose(field["name"]));
  side.set_goal(prose(field["goal"], ""));
}

api::ScenarioInfo read_heading(const Field& file) {
  api::ScenarioInfo heading;
  heading.set_title(prose(file["title"]));
  heading.set_date(prose(file["date"], ""));
  heading.set_summary(prose(file["summary"], ""));
  heading.set_briefing(prose(file["briefing"], ""));
  heading.set_teaching(file["teaching"].flag(false));
  for (const Field& side : file["sides"].list(2, 2)) read_side(side, heading);
  return heading;
}

const Ruleset* named_rules(const Field& file, std::span<const Ruleset* const> rulesets) {
  const int format = file["format"].integer(1, 1000);
  if (format > scenario_format) {
    file["format"].mistake(fmt::format("{} needs a newer Bivouac; this one reads up to {}", format, scenario_format));
    return nullptr;
  }
  std::vector<std::string> names;
  for (const Ruleset* rules : rulesets) names.emplace_back(rules->name());
  const auto chosen = file["rules"].choice(names);
  return chosen ? rulesets[*chosen] : nullptr;
}

std::unexpected<std::vector<Mistake>> unreadable(std::string cause) {
  return std::unexpected(std::vector<Mistake>{{1, std::move(cause)}});
}

}  // namespace

std::optional<Side> Battle::side_with_id(std::string_view id) const {
  for (const Side side : both_sides) {
    if (side_id(side) == id) return side;
  }
  return std::nullopt;
}

std::expected<Battle, std::vector<Mistake>> read_battle(std::span<const Ruleset* const> rulesets, std::string_view id,
                                                        std::string text) {
  if (text.size() > max_scenario_bytes) {
    return unreadable(fmt::format("the file is larger than the limit of {} KiB", max_scenario_bytes / 1024));
  }
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    return unreadable("the file is saved as UTF-16; save it as UTF-8");
  }
  ScenarioFile file(text);
  const Field root = file.root();
  const Ruleset* rules = root.file_is_sound() ? named_rules(root, rulesets) : nullptr;
  if (rules == nullptr) return std::unexpected(file.mistakes());

  api::ScenarioInfo heading = read_heading(root);
  if (heading.sides_size() != 2) return std::unexpected(file.mistakes());
  heading.set_id(std::string(id));
  heading.set_rules(std::string(rules->name()));
  auto scenario = rules->read(root, std::move(heading));
  file.note_unread_keys();
  if (!root.file_is_sound()) return std::unexpected(file.mistakes());
  return Battle{rules, std::move(scenario), std::move(text)};
}

}  // namespace bivouac
