#include "server/cli/games/games.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "clients/bots/hex/bots.hpp"
#include "clients/bots/random_bot.hpp"
#include "clients/bots/tabletop/bots.hpp"
#include "rules/hex/referee/ruleset.hpp"
#include "rules/tabletop/referee/ruleset.hpp"

namespace bivouac {
namespace {

struct Game {
  const Ruleset& rules;
  std::unique_ptr<Bot> (*make_bot)(std::string_view level);
  std::vector<std::string_view> (*plans)();
};

constexpr std::array levels{"random", "recruit", "regular", "veteran"};

std::vector<Game> all_games() {
  return {
      {hex::ruleset(), hex::make_bot, hex::plan_names},
      {tabletop::ruleset(), tabletop::make_bot, tabletop::plan_names},
  };
}

std::shared_ptr<const Bot> bot_of(const Game& game, const std::string& name) {
  if (name == "random") return std::make_shared<RandomBot>(game.rules.open());
  return game.make_bot(name);
}

}  // namespace

Catalog make_catalog() {
  std::vector<const Ruleset*> rulesets;
  for (const Game& game : all_games()) rulesets.push_back(&game.rules);
  Catalog catalog(rulesets);
  for (const Game& game : all_games()) {
    for (const char* level : levels) {
      if (auto bot = bot_of(game, level)) catalog.add_bot(game.rules, level, std::move(bot));
    }
  }
  return catalog;
}

std::shared_ptr<const Bot> bot_named(const Ruleset& rules, const std::string& name) {
  const std::vector<Game> games = all_games();
  const auto game = std::ranges::find(games, &rules, [](const Game& known) { return &known.rules; });
  ensure(game != games.end(), "every rule set has its bots");
  if (auto bot = bot_of(*game, name)) return bot;
  throw std::runtime_error(
      fmt::format("there is no bot \"{}\"; the levels are {}, and the plans for these rules are {}", name,
                  fmt::join(levels, ", "), fmt::join(game->plans(), ", ")));
}

}  // namespace bivouac
