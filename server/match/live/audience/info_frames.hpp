#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "server/base/frame.hpp"
#include "server/match/reports/terms_cache.hpp"

namespace bivouac {

// The `match` frames of one position. All who have no part in the match share one.
class InfoFrames {
 public:
  InfoFrames(Position position, TermsCache& terms);

  // The scenario never changes, so whoever has it and asked for lean frames is not sent it again.
  Frame for_reader(const Person& reader, bool with_scenario);

 private:
  [[nodiscard]] bool is_stranger(const Person& reader) const;
  [[nodiscard]] Frame encode(const Person& reader, bool with_scenario) const;

  Position position_;
  std::shared_ptr<const MatchTerms> terms_;
  std::vector<UserId> named_;
  std::array<std::optional<Frame>, 2> for_strangers_;
};

}  // namespace bivouac
