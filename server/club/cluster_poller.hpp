#pragma once

#include "server/club/tables.hpp"
#include "server/match/live/matches.hpp"

namespace bivouac {

// Finds what a server has missed, whenever hints may have been lost, and every `poll_interval` to be sure. It takes
// the matches a batch at a time, so that orders are committed in between.
class ClusterPoller {
 public:
  static constexpr std::size_t matches_a_batch = 200;

  ClusterPoller(MatchContext& context, ClubStore& store, Matches& matches);

 private:
  void wait();
  void check_rights();
  void check_matches();

  MatchContext& context_;
  ClubStore& store_;
  Matches& matches_;
  std::int64_t last_rights_change_ = 0;
  std::vector<std::weak_ptr<Match>> unchecked_;
  bool checking_ = false;
  Timer timer_;
};

}  // namespace bivouac
