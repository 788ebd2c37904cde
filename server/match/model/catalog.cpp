#include "server/match/model/catalog.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "server/base/completion.hpp"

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

Result<std::shared_ptr<const Battle>> Catalog::copy(const std::string& id, const std::string& text) const {
  auto read = read_battle(rulesets_, id, text);
  if (read) return std::make_shared<const Battle>(*std::move(read));
  const Mistake& first = read.error().front();
  return problem(Code::conflict, fmt::format("line {} of its scenario: {}", first.line, first.cause));
}

void Catalog::copy_on_pool(Loop& loop, const std::string& id, const std::string& text,
                           Done<std::shared_ptr<const Battle>> done) {
  std::erase_if(copies_, [](const auto& known) { return known.expired(); });
  for (const auto& known : copies_) {
    if (const auto battle = known.lock(); battle && battle_id(battle) == id && battle->text == text)
      return done(battle);
  }
  std::erase_if(readings_, [](const auto& begun) { return begun.expired(); });
  for (const auto& begun : readings_) {
    const auto reading = begun.lock();
    if (reading && !reading->waiting.empty() && reading->id == id && reading->text == text)
      return reading->waiting.push_back(std::move(done));
  }
  const auto reading = std::make_shared<Reading>(Reading{id, text, {std::move(done)}});
  readings_.push_back(reading);
  run_on_pool<std::shared_ptr<const Battle>>(
      loop, [this, id, text] { return copy(id, text); },
      [this, reading](const Result<std::shared_ptr<const Battle>>& battle) {
        if (battle) copies_.push_back(*battle);
        for (const auto& waiter : std::exchange(reading->waiting, {})) contain([&] { waiter(battle); });
      });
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
