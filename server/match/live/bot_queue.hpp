#pragma once

#include <deque>
#include <functional>

#include "server/base/loop.hpp"
#include "server/base/problem.hpp"

namespace bivouac {

// Lets the matches of bots alone think one at a time. However many there are, a person's request then finds at most one
// of them ahead of it on the pool.
class BotQueue {
 public:
  // It calls or drops its argument once it has thought.
  using Think = std::function<void(const Done<>&)>;

  explicit BotQueue(Loop& loop) : loop_(loop) {}

  void add(Think think);

 private:
  void start_next();

  Loop& loop_;
  std::deque<Think> waiting_;
  bool thinking_ = false;
};

}  // namespace bivouac
