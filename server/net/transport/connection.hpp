#pragma once

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <exception>
#include <unordered_set>

#include "server/net/transport/server.hpp"
#include "server/net/transport/wire.hpp"

namespace bivouac::transport {

using Coroutine = asio::awaitable<void, Executor>;
inline constexpr auto awaited = asio::as_tuple(asio::use_awaitable_t<Executor>());

class Connection;

// What all connections share.
struct ServerState {
  TransportLimits limits;
  std::unordered_set<Connection*> connections;
  int work_in_hand = 0;
  bool stopping = false;
  Backlog backlog{limits.max_backlog_bytes};
  // Other threads only post to it, so its sockets need no locks.
  asio::io_context context{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE_IO};
  Flusher flusher{context.get_executor()};
};

// Serves one client, from its first request to the end of its WebSocket.
void start_connection(ServerState& state, Site& site, TcpSocket socket);
void hang_up(Connection& connection);

// The end of a coroutine that nothing awaits.
void log_escape(const std::exception_ptr& escaped);

}  // namespace bivouac::transport
