#include "server/match/model/catalog.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace bivouac {
namespace {

const std::string& battle_id(const std::shared_ptr<const Battle>& battle) { return battle->scenario->info().id(); }

}  // namespace

void Catalog::offer(const std::vector<std::shared_ptr<const Battle>>& battles) {
  const auto before = std::exchange(offered_, {});
  for (const auto& battle : battles) {
    if (std::ranges::count(before, battle) == 0) copies_.push_back(battle);
    const auto same = std::ranges::find(offered_, battle_id(battle), battle_id);
    if (same == offered_.end()) {
      offered_.push_back(battle);
    } else {
      *same = battle;
    }
  }
}

Result<std::shared_ptr<const Battle>> Catalog::find(const std::string& id) const {
  const auto found = std::ranges::find(offered_, id, battle_id);
  if (found != offered_.end()) return *found;
  std::vector<std::string> ids(offered_.size());
  std::ranges::transform(offered_, ids.begin(), battle_id);
  return problem(Code::bad_request,
                 fmt::format("There is no scenario \"{}\". This server has: {}.", id, fmt::join(ids, ", ")));
}

Result<std::shared_ptr<const Battle>> Catalog::copy(const std::string& id, const std::string& text) {
  std::erase_if(copies_, [](const auto& known) { return known.expired(); });
  for (const auto& known : copies_) {
    if (auto battle = known.lock(); battle && battle_id(battle) == id && battle->text == text) return battle;
  }
  auto read = read_battle(rulesets_, id, text);
  if (!read) {
    const Mistake& first = read.error().front();
    return problem(Code::conflict, fmt::format("line {} of its scenario: {}", first.line, first.cause));
  }
  auto battle = std::make_shared<const Battle>(*std::move(read));
  copies_.push_back(battle);
  return battle;
}

void Catalog::add_bot(const Ruleset& rules, const std::string& level, std::shared_ptr<const Bot> bot) {
  if (std::ranges::count(bot_levels_, level) == 0) bot_levels_.push_back(level);
  bots_[{&rules, level}] = std::move(bot);
}

Result<std::shared_ptr<const Bot>> Catalog::bot(const Ruleset& rules, const std::string& level) const {
  if (const auto found = bots_.find({&rules, level}); found != bots_.end()) return found->second;
  return problem(Code::bad_request,
                 fmt::format("There is no bot \"{}\". The levels are: {}.", level, fmt::join(bot_levels_, ", ")));
}

}  // namespace bivouac
