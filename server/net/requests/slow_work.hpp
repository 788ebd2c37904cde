#pragma once

#include <functional>
#include <string>

#include "server/net/requests/address_queue.hpp"
#include "server/net/requests/context.hpp"

namespace bivouac {

// Costly work that an address has asked for, by a frame or a request: it is done one piece at a time, and charged for.
// Whoever gives it a callback keeps the address and the socket's bucket alive until that is called.
struct SlowWork {
  RequestContext& context;
  AddressQueue& queue;
  const std::string& address;
  Bucket* socket = nullptr;

  // Runs `work` in the address's turn, unless by then its time is used up.
  void run_in_turn(std::function<void(const Done<>&)> work, Done<> done) const;
  void run_on_pool(std::function<Result<>()> work, Done<> done) const;
};

}  // namespace bivouac
