#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "rules/core/battle.hpp"
#include "rules/core/bot.hpp"
#include "server/base/loop.hpp"
#include "server/base/problem.hpp"

namespace bivouac {

// What this server can play: rule sets, the battles on offer, and bots.
class Catalog {
 public:
  explicit Catalog(std::vector<const Ruleset*> rulesets) : rulesets_(std::move(rulesets)) {}

  [[nodiscard]] const std::vector<const Ruleset*>& rulesets() const { return rulesets_; }

  // Replaces what is on offer; of two with one id, the later counts. Matches already made keep their own copy.
  void offer(const std::vector<std::shared_ptr<const Battle>>& battles);
  [[nodiscard]] const std::vector<std::shared_ptr<const Battle>>& offered() const { return offered_; }
  [[nodiscard]] Result<std::shared_ptr<const Battle>> find(const std::string& id) const;

  // A match's own copy of a scenario, read in this thread: a server must not wait for that.
  [[nodiscard]] Result<std::shared_ptr<const Battle>> copy(const std::string& id, const std::string& text) const;
  // The same, read on the pool. Matches with the same copy share one reading of it, and are answered at once if it is
  // in memory.
  void copy_on_pool(Loop& loop, const std::string& id, const std::string& text,
                    Done<std::shared_ptr<const Battle>> done);

  // Levels are added weakest first.
  void add_bot(const Ruleset& rules, const std::string& level, std::shared_ptr<const Bot> bot);
  [[nodiscard]] const std::vector<std::string>& bot_levels() const { return bot_levels_; }
  [[nodiscard]] Result<std::shared_ptr<const Bot>> bot(const Ruleset& rules, const std::string& level) const;

 private:
  // The work on the pool owns it.
  struct Reading {
    std::string id;
    std::string text;
    std::vector<Done<std::shared_ptr<const Battle>>> waiting;
  };

  std::vector<const Ruleset*> rulesets_;
  std::vector<std::shared_ptr<const Battle>> offered_;
  std::vector<std::weak_ptr<const Battle>> copies_;
  std::vector<std::weak_ptr<Reading>> readings_;
  std::vector<std::string> bot_levels_;
  std::map<std::pair<const Ruleset*, std::string>, std::shared_ptr<const Bot>> bots_;
};

}  // namespace bivouac
