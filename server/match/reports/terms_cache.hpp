#pragma once

#include <map>
#include <memory>
#include <utility>

#include "server/match/reports/summary.hpp"

namespace bivouac {

// Words a battle's terms once for all the matches that play it under the same options.
class TermsCache {
 public:
  std::shared_ptr<const MatchTerms> of(const Position& position);

 private:
  struct Entry {
    std::weak_ptr<const Battle> battle;  // another may come to have its address
    std::shared_ptr<const MatchTerms> terms;
  };

  std::map<std::pair<const Battle*, Options>, Entry> entries_;
};

}  // namespace bivouac
