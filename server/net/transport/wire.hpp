#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/core/role.hpp>
#include <chrono>
#include <deque>
#include <memory>
#include <string>
#include <utility>

#include "server/net/transport/send_queue.hpp"

namespace bivouac::transport {

namespace asio = boost::asio;
using Executor = asio::io_context::executor_type;
using TcpSocket = asio::basic_stream_socket<asio::ip::tcp, Executor>;
using Clock = std::chrono::steady_clock;
using Alarm = asio::basic_waitable_timer<Clock, asio::wait_traits<Clock>, Executor>;
using ErrorCode = boost::system::error_code;

class Wire;

// Writes out the wires that have something waiting. Urgent ones go once the current piece of work is over, so that the
// frames of one order share a system call. The others go in rounds, a few at a time and between other work.
class Flusher {
 public:
  explicit Flusher(const Executor& executor) : rest_(executor) {}

  void add_urgent(std::shared_ptr<Wire> wire) {
    if (urgent_.empty()) asio::post(rest_.get_executor(), [this] { serve_urgent(); });
    urgent_.push_back(std::move(wire));
  }

  void add_to_next_round(std::shared_ptr<Wire> wire) {
    if (round_.empty() && next_round_.empty()) serve_round_at(next_round_due_);
    next_round_.push_back(std::move(wire));
  }

  // All wires write from this one.
  std::string buffer;

 private:
  // A write costs the same for one update as for several, so a busy server saves by sending them together.
  static constexpr std::chrono::milliseconds least_round_interval{50};
  static constexpr int wires_a_pass = 16;
  // After a pass it rests this many times as long, which leaves most of the core to orders and to the store's thread.
  // A larger crowd then gets its updates later, and more of them in each write.
  static constexpr int rest_to_work = 3;

  void serve_urgent();
  void serve_round();
  void serve_round_at(Clock::time_point time) {
    rest_.expires_at(time);
    rest_.async_wait([this](ErrorCode /*cancelled*/) { serve_round(); });
  }

  Alarm rest_;
  Clock::time_point next_round_due_;
  std::deque<std::shared_ptr<Wire>> urgent_;
  std::deque<std::shared_ptr<Wire>> round_;
  std::deque<std::shared_ptr<Wire>> next_round_;
};

// A TCP socket with one bounded queue and one writer. Beast reads through it; whatever Beast writes (the handshake and
// pongs) joins the queue whole, between our own frames.
class Wire : public std::enable_shared_from_this<Wire> {
 public:
  using executor_type = Executor;

  Wire(TcpSocket socket, Flusher& flusher, Backlog& backlog, std::size_t max_waiting_bytes)
      : socket_(std::move(socket)),
        flusher_(flusher),
        queue_(backlog, [this] { drop(); }),
        max_waiting_bytes_(max_waiting_bytes) {
    ErrorCode ignored;
    std::ignore = socket_.non_blocking(true, ignored);
  }

  executor_type get_executor() { return socket_.get_executor(); }
  TcpSocket& socket() { return socket_; }
  [[nodiscard]] bool sealed() const { return sealed_; }
  // When Beast last finished with what it had read, pongs included.
  [[nodiscard]] Clock::time_point heard_at() const { return heard_at_; }
  void favour() { queue_.favour(); }

  template <typename Buffers, typename Handler>
  auto async_read_some(const Buffers& buffers, Handler&& handler) {
    heard_at_ = Clock::now();
    return socket_.async_read_some(buffers, std::forward<Handler>(handler));
  }

  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    const std::size_t size = asio::buffer_size(buffers);
    std::string bytes(size, '\0');
    asio::buffer_copy(asio::buffer(bytes), buffers);
    send(Opcode::none, std::move(bytes));
    asio::post(get_executor(), boost::beast::bind_front_handler(std::forward<Handler>(handler), ErrorCode(), size));
  }

  void send(Opcode opcode, std::shared_ptr<const std::string> message, bool urgent) {
    if (sealed_) return;
    if (queue_.bytes() > max_waiting_bytes_) return drop();
    queue_.push(opcode, std::move(message));
    flush_soon(urgent);
  }

  void send(Opcode opcode, std::string message) {
    send(opcode, std::make_shared<const std::string>(std::move(message)), true);
  }

  // Calls back when all that was sent has been written, or the socket is dropped. Something must be waiting.
  void when_written(std::function<void()> then) { when_written_ = std::move(then); }

  // Takes nothing more, and ends its half of the stream once the queue is written.
  void seal() {
    sealed_ = true;
    flush_soon(true);
  }

  void drop() {
    sealed_ = true;
    queue_.clear();
    ErrorCode ignored;
    std::ignore = socket_.close(ignored);
    if (when_written_) std::exchange(when_written_, nullptr)();
  }

 private:
  friend class Flusher;

  void flush_soon(bool urgent) {
    if (in_urgent_ || queue_.stalled()) return;
    if (urgent) {
      in_urgent_ = true;
      flusher_.add_urgent(shared_from_this());
    } else if (!std::exchange(in_round_, true)) {
      flusher_.add_to_next_round(shared_from_this());
    }
  }

  // A stalled wire is already waiting for room.
  void flush() {
    if (!queue_.stalled()) write();
  }

  void write() {
    ErrorCode error;
    while (!queue_.empty() && !error) {
      queue_.peek(flusher_.buffer);
      queue_.pop(socket_.write_some(asio::buffer(flusher_.buffer), error));
    }
    if (error == asio::error::would_block) {
      socket_.async_wait(TcpSocket::wait_write, [self = shared_from_this()](ErrorCode) { self->write(); });
      return queue_.stall();
    }
    if (error) return drop();
    if (sealed_) std::ignore = socket_.shutdown(TcpSocket::shutdown_send, error);
    if (when_written_) std::exchange(when_written_, nullptr)();
  }

  TcpSocket socket_;
  Flusher& flusher_;
  SendQueue queue_;
  std::size_t max_waiting_bytes_;
  std::function<void()> when_written_;
  Clock::time_point heard_at_ = Clock::now();
  bool in_urgent_ = false;
  bool in_round_ = false;
  bool sealed_ = false;
};

inline void Flusher::serve_urgent() {
  for (; !urgent_.empty(); urgent_.pop_front()) {
    urgent_.front()->in_urgent_ = false;
    urgent_.front()->flush();
  }
}

inline void Flusher::serve_round() {
  const Clock::time_point began = Clock::now();
  if (round_.empty()) {
    round_.swap(next_round_);
    next_round_due_ = began + least_round_interval;
  }
  for (int served = 0; served < wires_a_pass && !round_.empty(); ++served, round_.pop_front()) {
    round_.front()->in_round_ = false;
    round_.front()->flush();
  }
  const Clock::time_point ended = Clock::now();
  if (!round_.empty()) return serve_round_at(ended + rest_to_work * (ended - began));
  if (!next_round_.empty()) serve_round_at(next_round_due_);
}

// Beast finds these two by their arguments: it ends a stream with the first, and a failed one with the second.
template <typename Handler>
void async_teardown(boost::beast::role_type /*role*/, Wire& wire, Handler&& handler) {
  asio::post(wire.get_executor(), boost::beast::bind_front_handler(std::forward<Handler>(handler), ErrorCode()));
}

inline void beast_close_socket(Wire& wire) { wire.drop(); }

}  // namespace bivouac::transport
