// What the rule sets share in wording their terms.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/core/ruleset.hpp"

namespace bivouac::phrases {

using Clauses = google::protobuf::RepeatedPtrField<api::Clause>;

// Names the sides for one reader. A side's name is a plural, so a verb agrees with it as it does with "you".
class Voice {
 public:
  Voice(const api::ScenarioInfo& info, std::optional<Side> reader) : info_(&info), reader_(reader) {}

  // "you", or "the Americans".
  [[nodiscard]] std::string who(Side side) const;
  // For a side that has just been named.
  [[nodiscard]] std::string_view they(Side side) const { return side == reader_ ? "you" : "they"; }
  [[nodiscard]] std::string_view their(Side side) const { return side == reader_ ? "your" : "their"; }
  // "You win if A, or if B."
  [[nodiscard]] std::string wins_if(Side side, const std::vector<std::string>& conditions) const;

 private:
  const api::ScenarioInfo* info_;
  std::optional<Side> reader_;
};

// Adds a reading for each side and then the spectator's, and has `write` fill each in.
void add_readings(api::Terms& terms, const api::ScenarioInfo& info,
                  const std::function<void(const Voice&, api::Terms::Reading&)>& write);

// The text is given its capital letter.
void add_clause(Clauses& clauses, std::string_view rule, std::string text,
                api::Clause::Topic topic = api::Clause::TOPIC_UNSPECIFIED);

// "A, B and C".
std::string listed(const std::vector<std::string>& items, std::string_view conjunction = "and");
// "1 point", "2 points".
std::string counted(int count, std::string_view noun);

}  // namespace bivouac::phrases
