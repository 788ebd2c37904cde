#pragma once

#include <functional>
#include <memory>

#include "server/match/live/accepted_requests.hpp"
#include "server/match/live/audience.hpp"
#include "server/match/live/context.hpp"
#include "server/match/live/task_queue.hpp"

namespace bivouac {

// Between tries at what the server must do by itself, while the database fails.
inline constexpr Millis retry_pause{1000};

// Works out a change from the current position. It may be called more than once.
using MakeChange = std::function<Change(const Position&)>;
// Match::change, for the parts that act by themselves.
using CommitChange = std::function<void(MakeChange, Done<>)>;

// What the parts of a match in memory share.
struct MatchCore {
  MatchContext& context;
  const MatchKey key;
  Position position;  // the last that is known to be committed; only Match::adopt replaces it
  FaultGuard faults;
  std::weak_ptr<void> owner;  // a callback holds this to keep the whole match alive
  TaskQueue tasks{context.store, faults, owner};
  Audience audience;
  AcceptedRequests accepted;

  // Such a copy can wait to hear of other servers' news until it is asked for.
  [[nodiscard]] bool unattended() const { return audience.size() == 0 && tasks.empty(); }
};

}  // namespace bivouac
