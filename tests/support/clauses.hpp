#pragma once

#include <algorithm>
#include <string>

#include "rules/core/ruleset.hpp"

namespace bivouac::test {

// All that a rule's link tells one viewer.
inline std::string told_of(const api::Terms& terms, const std::string& viewer, const std::string& rule) {
  const auto& reading = *std::ranges::find(terms.readings(), viewer, &api::Terms::Reading::viewer);
  std::string told;
  for (const auto* clauses : {&reading.clauses(), &terms.clauses()}) {
    for (const api::Clause& clause : *clauses) {
      if (clause.rule() == rule) told += (told.empty() ? "" : " ") + clause.text();
    }
  }
  return told;
}

}  // namespace bivouac::test
