#include "server/cli/games/scenario_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "rules/core/text.hpp"
#include "server/base/user_text.hpp"
#include "server/cli/embedded.hpp"
#include "server/cli/read_bytes.hpp"

namespace bivouac {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_scenario_id_characters = 100;

std::expected<Battle, std::string> read_named(const Catalog& catalog, const fs::path& file, std::string text) {
  const auto name = checked_line(file.stem().string(), "The file's name", max_scenario_id_characters);
  if (!name) return std::unexpected(fmt::format("{}: {}", file.string(), name.error().message));
  auto battle = read_battle(catalog.rulesets(), folded(*name), std::move(text));
  if (battle) return *std::move(battle);
  std::vector<std::string> lines;
  for (const Mistake& mistake : battle.error())
    lines.push_back(fmt::format("{}:{}: {}", file.string(), mistake.line, mistake.cause));
  return std::unexpected(fmt::format("{}", fmt::join(lines, "\n")));
}

}  // namespace

std::expected<Battle, std::string> read_battle_file(const Catalog& catalog, const fs::path& file) {
  auto text = read_bytes(file, max_scenario_bytes + 1);
  if (!text) return std::unexpected(text.error());
  return read_named(catalog, file, *std::move(text));
}

void offer_shipped_battles(Catalog& catalog) {
  std::vector<std::shared_ptr<const Battle>> battles;
  for (const EmbeddedFile& file : embedded_scenarios()) {
    auto battle = read_named(catalog, file.name, std::string(file.bytes));
    if (!battle) throw std::runtime_error(battle.error());
    battles.push_back(std::make_shared<const Battle>(*std::move(battle)));
  }
  // The full battles come first, each group in the order of the rule sets.
  std::ranges::stable_sort(battles, {}, [&](const auto& battle) {
    return std::pair(battle->scenario->info().teaching(), std::ranges::find(catalog.rulesets(), battle->rules));
  });
  catalog.offer(battles);
}

ScenarioFolder::ScenarioFolder(Catalog& catalog, fs::path folder)
    : catalog_(catalog), folder_(std::move(folder)), shipped_(catalog.offered()) {
  std::error_code error;
  const fs::directory_iterator readable(folder_, error);
  if (error) throw std::runtime_error(fmt::format("--scenarios {}: {}", folder_.string(), error.message()));
  refresh();
}

ScenarioFolder::Stamps ScenarioFolder::look() const {
  Stamps stamps;
  std::error_code error;
  for (fs::directory_iterator entry(folder_, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const fs::path& file = entry->path();
    std::error_code vanished;
    // Editors and macOS leave hidden files beside the real ones.
    if (file.filename().string().starts_with('.') || !same_name(file.extension().string(), ".toml")) continue;
    if (entry->is_regular_file(vanished)) stamps[file] = {entry->last_write_time(vanished), entry->file_size(vanished)};
  }
  return stamps;
}

void ScenarioFolder::refresh() {
  const Stamps before = std::exchange(stamps_, look());
  if (before == stamps_) return;
  std::erase_if(own_, [&](const auto& entry) {
    return !stamps_.contains(entry.first) || stamps_[entry.first] != before.at(entry.first);
  });
  for (const auto& [file, stamp] : stamps_) {
    if (before.contains(file) && before.at(file) == stamp) continue;
    if (auto battle = read_battle_file(catalog_, file)) {
      own_[file] = std::make_shared<const Battle>(*std::move(battle));
      spdlog::info("offering the scenario {}", file.string());
    } else {
      spdlog::warn("a scenario is not offered:\n{}", battle.error());
    }
  }
  auto battles = shipped_;
  for (const auto& [file, battle] : own_) battles.push_back(battle);
  catalog_.offer(battles);
}

}  // namespace bivouac
