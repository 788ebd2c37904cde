#pragma once

#include <map>
#include <span>

#include "server/match/live/match_version.hpp"

namespace bivouac {

struct RightsChange {
  UserId user;
  std::int64_t number;
};

class PollTables {
 public:
  virtual ~PollTables() = default;

  // What `server` has said of its attendance at these matches counts until `until` from now on.
  virtual std::map<MatchKey, MatchVersion> versions(std::span<const MatchKey> matches, const std::string& server,
                                                    Millis now, Millis until) = 0;

  // The club's transactions run one at a time, so the numbers are committed in order.
  virtual void note_rights_change(UserId user) = 0;
  virtual std::int64_t last_rights_change() = 0;
  virtual std::vector<RightsChange> rights_changes_after(std::int64_t number) = 0;
};

}  // namespace bivouac
