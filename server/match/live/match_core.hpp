#pragma once

#include <functional>
#include <memory>
#include <variant>

#include "server/match/live/accepted_requests.hpp"
#include "server/match/live/audience/audience.hpp"
#include "server/match/live/context.hpp"
#include "server/match/live/task_queue.hpp"

namespace bivouac {

// Between tries at what the server must do by itself, while the database fails.
inline constexpr Millis retry_pause{1000};

// The rules' part in an order. It may run on the pool, so it reads nothing but the position and its own values.
using RulesWork = std::function<Change()>;
using Draft = std::variant<Change, RulesWork>;
// Works out a change from the current position, or leaves that to the rules. It may be called more than once.
using MakeChange = std::function<Draft(const Position&)>;
// Match::change, for the parts that act by themselves.
using CommitChange = std::function<void(MakeChange, Done<>)>;

// What the parts of a match in memory share.
struct MatchCore {
  MatchContext& context;
  const MatchKey key;
  Position position;  // the last that is known to be committed; only Match::adopt replaces it
  FaultGuard faults;
  std::weak_ptr<void> owner;  // a callback holds this to keep the whole match alive
  PoolShare pool{context.loop, owner};
  TaskQueue tasks{context.store, pool, faults, owner};
  Audience audience{context.loop};
  AcceptedRequests accepted;
  int side_tasks = 0;  // that are running

  // Such a copy can wait to hear of other servers' news until it is asked for.
  [[nodiscard]] bool unattended() const { return audience.size() == 0 && tasks.empty() && side_tasks == 0; }
};

}  // namespace bivouac
