#pragma once

#include <filesystem>
#include <string>

#include "rules/core/battle.hpp"

namespace bivouac::test {

std::filesystem::path project_path(const std::string& relative);
std::string read_file(const std::filesystem::path& path);

// The text of rules/scenarios/ID.toml.
std::string scenario_text(const std::string& id);
// Throws with the mistakes if the text has any.
Battle battle_from(const Ruleset& rules, std::string text, const std::string& id = "test");
Battle shipped_battle(const Ruleset& rules, const std::string& id);

}  // namespace bivouac::test
