#include "server/match/reports/terms_cache.hpp"

namespace bivouac {
namespace {

constexpr std::size_t max_cached_terms = 256;

}  // namespace

std::shared_ptr<const MatchTerms> TermsCache::of(const Position& position) {
  if (entries_.size() > max_cached_terms) entries_.clear();
  const auto& options = position.header->options();
  Entry& entry = entries_[{position.battle.get(), Options(options.begin(), options.end())}];
  if (entry.battle.expired()) entry = {position.battle, std::make_shared<const MatchTerms>(terms_of(position))};
  return entry.terms;
}

}  // namespace bivouac
