#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "server/match/live/match_core.hpp"

namespace bivouac {

// A finished match's record, gzipped. It is written once for all who ask at about the same time, with no work on the
// loop and none that a commit waits for.
class RecordCopies {
 public:
  using Gzipped = std::shared_ptr<const std::string>;

  explicit RecordCopies(MatchCore& match) : match_(match) {}

  void get(bool as_json, Done<Gzipped> done);

 private:
  // Names can change after the end, so a copy is of one revision, and in JSON or not.
  using Key = std::pair<std::uint32_t, bool>;
  struct Copy {
    Gzipped gzipped;  // null while it is being written
    std::vector<Done<Gzipped>> waiting;
    Timer expiry;
  };

  void written(Key key, const Result<Gzipped>& gzipped);

  MatchCore& match_;
  std::map<Key, Copy> copies_;
};

}  // namespace bivouac
