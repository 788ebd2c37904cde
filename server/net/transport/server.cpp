#include "server/net/transport/server.hpp"

#include <netinet/tcp.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <thread>
#include <utility>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <unordered_set>

#include "server/base/gzip.hpp"
#include "server/net/transport/wire.hpp"

namespace bivouac::transport {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;

using Coroutine = asio::awaitable<void, Executor>;
using Acceptor = asio::basic_socket_acceptor<asio::ip::tcp, Executor>;
using Request = http::request<http::string_body>;

constexpr auto awaited = asio::as_tuple(asio::use_awaitable_t<Executor>());
constexpr Millis linger_time{2000};
constexpr Millis accept_pause{100};
constexpr Millis shutdown_poll{10};
constexpr int shutdown_polls = 500;
constexpr std::size_t max_close_reason_bytes = 123;
constexpr std::size_t read_chunk_bytes = 1536;
constexpr std::size_t max_salvaged_bytes = std::size_t{128} * 1024;
// Beyond this, what a reader has not taken waits in our queue, where it is shared and counted, and not in the kernel's.
constexpr int max_unsent_in_kernel_bytes = 64 * 1024;
constexpr int pool_niceness = 10;
constexpr int long_pool_niceness = 19;
constexpr std::string_view go_on_answer = "HTTP/1.1 100 Continue\r\n\r\n";

bool waits_to_send_body(const Request& request) {
  return request.version() >= 11 && beast::iequals(request[http::field::expect], "100-continue");
}

void log_escape(const std::exception_ptr& escaped) {
  try {
    if (escaped) std::rethrow_exception(escaped);
  } catch (const std::exception& error) {
    spdlog::error("unexpected error: {}", error.what());
  }
}

// How a request wants its answer.
struct Manner {
  bool keep_alive = false;
  bool head_only = false;
  bool gzip = false;
};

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

// One client, from its first request to the end of its WebSocket.
class Connection final : public Socket, public std::enable_shared_from_this<Connection> {
 public:
  Connection(ServerState& state, Site& site, TcpSocket socket)
      : state_(state),
        site_(site),
        wire_(std::make_shared<Wire>(std::move(socket), state.flusher, state.backlog, state.limits.max_outbox_bytes)),
        alarm_(wire_->get_executor()) {
    state_.connections.insert(this);
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() override { state_.connections.erase(this); }

  void start() { spawn(serve_http()); }

  void send(std::shared_ptr<const std::string> message, bool text, bool to_player) override {
    if (to_player) wire_->favour();
    wire_->send(text ? Opcode::text : Opcode::binary, std::move(message), to_player || working_);
  }

  void close(CloseCode code, std::string_view reason) override {
    if (wire_->sealed()) return;
    const auto number = static_cast<unsigned>(code);
    std::string payload{static_cast<char>(number >> 8U), static_cast<char>(number)};
    wire_->send(Opcode::close, payload.append(reason.substr(0, max_close_reason_bytes)));
    wire_->seal();
    drop_after(linger_time);
  }

  void hang_up() {
    if (stream_) return close(CloseCode::restarting, "The server is restarting.");
    wire_->drop();
  }

 private:
  void spawn(Coroutine coroutine) {
    asio::co_spawn(wire_->get_executor(), std::move(coroutine),
                   [self = shared_from_this()](const std::exception_ptr& escaped) {
                     log_escape(escaped);
                     if (!escaped) return;
                     self->finish_work();
                     self->wire_->drop();
                     if (self->handler_) std::exchange(self->handler_, nullptr)->on_close();
                   });
  }

  void drop_after(Millis delay) {
    alarm_.expires_after(delay);
    alarm_.async_wait([wire = std::weak_ptr(wire_)](ErrorCode cancelled) {
      if (const auto open = wire.lock(); open && !cancelled) open->drop();
    });
  }

  // Beast's own idle timer is set anew for each message, which costs more than looking at the time now and then.
  void ping_if_quiet(Clock::time_point pinged_at = {}) {
    if (wire_->sealed()) return;
    const Clock::time_point now = Clock::now();
    Clock::time_point due = wire_->heard_at() + state_.limits.ping_interval;
    if (due <= now) {
      if (pinged_at > wire_->heard_at()) return wire_->drop();
      wire_->send(Opcode::ping, "");
      pinged_at = now;
      due = now + state_.limits.ping_interval;
    }
    alarm_.expires_at(due);
    alarm_.async_wait([held = weak_from_this(), pinged_at](ErrorCode cancelled) {
      if (const auto self = held.lock(); self && !cancelled) self->ping_if_quiet(pinged_at);
    });
  }

  // Gives the callback that ends the work. While `working_`, the coroutine waits for `wake_`.
  std::function<void()> begin_work() {
    working_ = true;
    ++state_.work_in_hand;
    return [self = shared_from_this()] { self->finish_work(); };
  }

  void finish_work() {
    if (std::exchange(working_, false)) --state_.work_in_hand;
    wake_.cancel();
  }

  HttpRequest plain_request(Request& request) const {
    HttpRequest plain{.method = std::string(request.method_string()), .body = std::move(request.body()), .peer = peer_};
    for (const auto& field : request) plain.headers.add_received(field.name_string(), field.value());
    return plain;
  }

  // Says what is wrong with a request, unless it is only that the client has gone.
  Coroutine complain(ErrorCode error, Request& request, std::string received) {
    if (error.category() != ErrorCode(http::error::bad_method).category() || error == http::error::end_of_stream)
      co_return;
    int status = 400;
    std::string cause = fmt::format("This is not an HTTP request: {}.", error.message());
    if (error == http::error::body_limit) {
      status = 413;
      cause = fmt::format("A body can have at most {} bytes.", state_.limits.max_body_bytes);
    } else if (error == http::error::header_limit) {
      status = 431;
      cause = fmt::format("Headers can have at most {} bytes.", state_.limits.max_header_bytes);
      // What tells a person from a program may come after a long address or cookie.
      drop_after(state_.limits.request_time);
      auto rest = asio::dynamic_buffer(received, max_salvaged_bytes);
      co_await asio::async_read_until(wire_->socket(), rest, "\r\n\r\n", awaited);
    }
    Headers headers = plain_request(request).headers;
    salvage_headers(received, headers);
    HttpResponse answer = site_.unreadable(status, cause, headers);
    co_await respond(std::move(answer), Manner());
  }

  Coroutine until_written() {
    if (wire_->sealed()) co_return;
    wire_->when_written([held = weak_from_this()] {
      if (const auto self = held.lock()) self->wake_.cancel();
    });
    co_await wake_.async_wait(awaited);
  }

  Coroutine send_unpacked(const std::string& gzipped) {
    GzipReader reader(gzipped);
    for (std::string_view piece = reader.next(); !piece.empty() && !wire_->sealed(); piece = reader.next()) {
      wire_->send(Opcode::none, std::string(piece));
      co_await until_written();
    }
  }

  Coroutine respond(HttpResponse answer, Manner manner) {
    const bool unpack = answer.gzipped && !manner.gzip;
    const auto body = answer.gzipped ? answer.gzipped : std::make_shared<const std::string>(std::move(answer.body));
    if (answer.gzipped) answer.headers.emplace_back("Vary", "Accept-Encoding");
    if (answer.gzipped && manner.gzip) answer.headers.emplace_back("Content-Encoding", "gzip");
    if (!manner.keep_alive) answer.headers.emplace_back("Connection", "close");
    drop_after(state_.limits.request_time);
    wire_->send(Opcode::none, head_of(answer, http::obsolete_reason(static_cast<http::status>(answer.status)),
                                      unpack ? gunzipped_size(*body) : body->size()));
    if (!manner.head_only && !unpack) wire_->send(Opcode::none, body, true);
    co_await until_written();
    if (!manner.head_only && unpack) co_await send_unpacked(*body);
    if (!manner.keep_alive) co_await linger();
  }

  // Closing with unread input would reset the connection, and the client might never see why it ended.
  Coroutine linger() {
    wire_->seal();
    drop_after(linger_time);
    std::string discarded(read_chunk_bytes, '\0');
    for (ErrorCode error; !error;)
      error = std::get<0>(co_await wire_->socket().async_read_some(asio::buffer(discarded), awaited));
  }

  asio::awaitable<ErrorCode, Executor> read_request(beast::flat_buffer& buffer,
                                                    http::request_parser<http::string_body>& parser) {
    const auto [error, bytes] = co_await http::async_read_header(wire_->socket(), buffer, parser, awaited);
    if (error || parser.is_done()) co_return error;
    if (waits_to_send_body(parser.get())) wire_->send(Opcode::none, std::string(go_on_answer));
    co_return std::get<0>(co_await http::async_read(wire_->socket(), buffer, parser, awaited));
  }

  Coroutine serve_http() {
    ErrorCode gone;
    peer_ = normal_address(wire_->socket().remote_endpoint(gone).address().to_string()).value_or("");
    std::ignore = wire_->socket().set_option(asio::ip::tcp::no_delay(true), gone);
    if (gone) co_return;
    auto admitted = site_.admit(peer_);
    if (!admitted) co_return co_await respond(std::move(admitted.error()), Manner());
    ticket_ = *std::move(admitted);

    beast::flat_buffer buffer;
    for (Manner manner{.keep_alive = true}; manner.keep_alive && !wire_->sealed();) {
      http::request_parser<http::string_body> parser;
      parser.header_limit(static_cast<std::uint32_t>(state_.limits.max_header_bytes));
      parser.body_limit(state_.limits.max_body_bytes);
      drop_after(state_.limits.request_time);
      const ErrorCode error = co_await read_request(buffer, parser);
      alarm_.cancel();
      if (state_.stopping) co_return;
      Request request = parser.release();
      if (error) {
        std::string received = beast::buffers_to_string(buffer.data());
        co_return co_await complain(error, request, std::move(received));
      }
      HttpRequest plain = plain_request(request);
      manner = {request.keep_alive(), request.method() == http::verb::head, takes_gzip(plain.headers)};
      HttpResponse answer;
      if (!parse_target(request.target(), plain)) {
        answer = site_.unreadable(400, "The request's target is not a path.", plain.headers);
      } else if (!beast::websocket::is_upgrade(request)) {
        site_.answer(std::move(plain), [&answer, done = begin_work()](HttpResponse given) {
          answer = std::move(given);
          done();
        });
        if (working_) co_await wake_.async_wait(awaited);
      } else if (auto upgrade = site_.upgrade(plain)) {
        handler_ = *std::move(upgrade);
        co_return co_await open_socket(request);
      } else {
        answer = std::move(upgrade.error());
      }
      co_await respond(std::move(answer), manner);
    }
  }

  Coroutine open_socket(Request& request) {
    stream_.emplace(*wire_);
    // The limit is checked below, where the close can give a reason.
    stream_->read_message_max(0);
    const auto [error] = co_await stream_->async_accept(request, awaited);
    if (error) co_return co_await linger();
    // A coroutine of its own, so that the memory of the HTTP one is freed.
    spawn(serve_socket());
  }

  Coroutine serve_socket() {
    handler_->on_open(weak_from_this());
    ping_if_quiet();
    std::string message;
    while (!wire_->sealed()) {
      const std::size_t had = message.size();
      message.resize(had + (had == 0 ? 256 : read_chunk_bytes));
      const auto [error, bytes] = co_await stream_->async_read_some(asio::buffer(message) + had, awaited);
      if (error || wire_->sealed()) break;
      message.resize(had + bytes);
      if (message.size() > state_.limits.max_frame_bytes) {
        close(CloseCode::too_large, fmt::format("A frame can have at most {} bytes.", state_.limits.max_frame_bytes));
      } else if (stream_->is_message_done()) {
        if (!state_.stopping) handler_->on_message(message, stream_->got_text(), begin_work());
        if (working_) co_await wake_.async_wait(awaited);
        message.clear();
        if (message.capacity() > read_chunk_bytes) message.shrink_to_fit();
      }
    }
    std::exchange(handler_, nullptr)->on_close();
    co_await linger();
  }

  ServerState& state_;
  Site& site_;
  std::shared_ptr<Wire> wire_;
  Alarm alarm_;
  Alarm wake_{wire_->get_executor(), Alarm::time_point::max()};
  bool working_ = false;
  std::string peer_;
  std::shared_ptr<void> ticket_;
  std::optional<beast::websocket::stream<Wire&, false>> stream_;
  std::shared_ptr<SocketHandler> handler_;
};

Coroutine pause(Millis delay) {
  Alarm alarm(co_await asio::this_coro::executor, delay);
  co_await alarm.async_wait(awaited);
}

class Port final : public Listener {
 public:
  Port(ServerState& state, const asio::ip::tcp::endpoint& endpoint)
      : state_(state), acceptor_(state.context.get_executor(), endpoint) {
    // The sockets that it accepts inherit this.
    setsockopt(acceptor_.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &max_unsent_in_kernel_bytes, sizeof(int));
  }

  [[nodiscard]] std::uint16_t port() const override { return acceptor_.local_endpoint().port(); }
  void serve(Site& site) override { asio::co_spawn(acceptor_.get_executor(), accept(site), log_escape); }
  void close() { acceptor_.close(); }

 private:
  Coroutine accept(Site& site) {
    bool failing = false;
    while (acceptor_.is_open()) {
      TcpSocket socket(state_.context);
      const auto [error] = co_await acceptor_.async_accept(socket, awaited);
      if (!error) std::make_shared<Connection>(state_, site, std::move(socket))->start();
      // With no file descriptors left, the client waits in the backlog until one is free.
      if (error && !failing && !state_.stopping)
        spdlog::error("cannot accept connections for now: {}", error.message());
      failing = error.failed();
      if (failing) co_await pause(accept_pause);
    }
  }

  ServerState& state_;
  Acceptor acceptor_;
};

class AsioNetwork final : public Network {
 public:
  explicit AsioNetwork(const TransportLimits& limits) : state_{.limits = limits} {}
  AsioNetwork(const AsioNetwork&) = delete;
  AsioNetwork& operator=(const AsioNetwork&) = delete;
  ~AsioNetwork() override { destroying_ = true; }

  [[nodiscard]] Millis now() const override {
    return std::chrono::duration_cast<Millis>(std::chrono::system_clock::now().time_since_epoch());
  }

  [[nodiscard]] SteadyTime steady_now() const override {
    return std::chrono::time_point_cast<Millis>(std::chrono::steady_clock::now());
  }

  [[nodiscard]] Micros busy_time() const override {
    timespec used{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return std::chrono::seconds(used.tv_sec) + Micros(used.tv_nsec / 1000);
  }

  Timer after(Millis delay, std::function<void()> then) override {
    auto alarm = std::make_shared<Alarm>(state_.context, delay);
    alarm->async_wait([held = std::weak_ptr(alarm), then = std::move(then)](ErrorCode /*cancelled*/) {
      if (!held.expired()) then();
    });
    return alarm;
  }

  void post(std::function<void()> then) override {
    if (!destroying_) asio::post(state_.context, std::move(then));
  }

  void offload(std::function<void()> work, std::function<void()> then) override {
    run_on(pool_, pool_niceness, std::move(work), std::move(then));
  }

  void offload_long(std::function<void()> work, std::function<void()> then) override {
    run_on(long_pool_, long_pool_niceness, std::move(work), std::move(then));
  }

  Listener& listen(const std::string& host, std::uint16_t port) override {
    try {
      const auto found =
          asio::ip::tcp::resolver(state_.context).resolve(host, std::to_string(port), asio::ip::resolver_base::passive);
      return ports_.emplace_back(state_, found.begin()->endpoint());
    } catch (const boost::system::system_error& error) {
      throw std::runtime_error(error.code().message());
    }
  }

  void run() override {
    signals_.async_wait([this](ErrorCode /*cancelled*/, int /*signal*/) {
      asio::co_spawn(state_.context.get_executor(), shut_down(), log_escape);
    });
    while (!state_.context.stopped()) {
      try {
        state_.context.run();
      } catch (...) {
        log_escape(std::current_exception());
      }
    }
    for (asio::thread_pool* pool : {&pool_, &long_pool_}) pool->stop();
    for (asio::thread_pool* pool : {&pool_, &long_pool_}) pool->join();
  }

 private:
  void run_on(asio::thread_pool& pool, int niceness, std::function<void()> work, std::function<void()> then) {
    asio::post(pool, [this, niceness, work = std::move(work), then = std::move(then)]() mutable {
      // On Linux this is the thread's own priority: thinking gives way to the loop and the store.
      [[maybe_unused]] thread_local const int lowered = setpriority(PRIO_PROCESS, gettid(), niceness);
      work();
      post(std::exchange(then, nullptr));
    });
  }

  Coroutine shut_down() {
    spdlog::info("stopping");
    state_.stopping = true;
    for (Port& port : ports_) port.close();
    for (int poll = 0; poll == 0 || (poll < shutdown_polls && state_.work_in_hand > 0); ++poll)
      co_await pause(shutdown_poll);
    for (Connection* connection : state_.connections) connection->hang_up();
    for (int poll = 0; poll < shutdown_polls && !state_.connections.empty(); ++poll) co_await pause(shutdown_poll);
    state_.context.stop();
  }

  std::atomic<bool> destroying_ = false;  // callbacks that are dropped with the context may still post
  ServerState state_;
  std::deque<Port> ports_;
  asio::signal_set signals_{state_.context, SIGTERM, SIGINT};
  unsigned pool_threads_ = std::max(2U, std::thread::hardware_concurrency());
  asio::thread_pool pool_{pool_threads_};
  asio::thread_pool long_pool_{pool_threads_};
};

}  // namespace
}  // namespace bivouac::transport

std::unique_ptr<bivouac::Network> bivouac::make_network(const TransportLimits& limits) {
  return std::make_unique<transport::AsioNetwork>(limits);
}
