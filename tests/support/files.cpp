#include "tests/support/files.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

namespace bivouac::test {

std::filesystem::path project_path(const std::string& relative) {
  return std::filesystem::path(BIVOUAC_SOURCE_DIR) / relative;
}

std::string read_file(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

std::string scenario_text(const std::string& id) { return read_file(project_path("rules/scenarios/" + id + ".toml")); }

Battle battle_from(const Ruleset& rules, std::string text, const std::string& id) {
  const std::array rulesets{&rules};
  auto battle = read_battle(rulesets, id, std::move(text));
  if (battle) return *std::move(battle);
  std::string report;
  for (const Mistake& mistake : battle.error()) report += fmt::format("{}:{}: {}\n", id, mistake.line, mistake.cause);
  throw std::runtime_error(report);
}

Battle shipped_battle(const Ruleset& rules, const std::string& id) { return battle_from(rules, scenario_text(id), id); }

}  // namespace bivouac::test
