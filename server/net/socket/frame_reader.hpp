#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "bivouac/v1/socket.pb.h"
#include "server/net/socket/socket_budget.hpp"

namespace bivouac {

// Takes a frame, or why it is refused, with whatever request id could be found.
using TakeFrame = std::function<void(const Result<>& read, v1::ClientFrame& frame, std::string request_id)>;

// Decodes a message when its turn comes and within the socket's budget: a large one on the pool.
void read_frame(SocketBudget& budget, std::string_view message, bool text, TakeFrame take);

}  // namespace bivouac
