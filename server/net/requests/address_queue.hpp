#pragma once

#include <functional>
#include <list>
#include <string>
#include <unordered_map>

#include "server/base/loop.hpp"

namespace bivouac {

// Serves each address one piece of work at a time, and lets the loop do whatever else is ready between two of them.
// However many connections an address has, the others then wait behind one of its requests and not behind all.
class AddressQueue {
 public:
  // With `lifted`, nobody waits.
  AddressQueue(Loop& loop, bool lifted) : loop_(loop), lifted_(lifted) {}

  // For work that is over when it returns.
  void take(const std::string& address, std::function<void()> work);
  // For work that goes on, and calls `release` once when it is over.
  void hold(const std::string& address, std::function<void()> work);
  void release(const std::string& address);

 private:
  void pass_on(const std::string& address);

  Loop& loop_;
  bool lifted_;
  // An address is here while it has the turn.
  std::unordered_map<std::string, std::list<std::function<void()>>> waiting_;
};

// Slow work has a queue of its own, so that it does not hold up the orders of people who share its address.
struct AddressQueues {
  AddressQueues(Loop& loop, bool lifted) : quick(loop, lifted), slow(loop, lifted) {}

  AddressQueue quick;
  AddressQueue slow;
};

}  // namespace bivouac
