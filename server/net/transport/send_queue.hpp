#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace bivouac::transport {

// The kind of a WebSocket frame (RFC 6455, 5.2). With `none`, the bytes go as they are.
enum class Opcode : std::uint8_t { none = 0, text = 1, binary = 2, close = 8, ping = 9 };

class SendQueue;

// Bounds the memory of all that waits for slow readers. Bytes that several of them wait for count once.
class Backlog {
 public:
  explicit Backlog(std::size_t max_bytes) : max_bytes_(max_bytes) {}

  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  friend class SendQueue;

  void add(const std::string& message);
  void remove(const std::string& message);
  void drop_worst_if_over();

  std::size_t max_bytes_;
  std::size_t bytes_ = 0;
  std::unordered_map<const std::string*, std::size_t> readers_;
  std::unordered_set<SendQueue*> stalled_;
};

// What waits to be written to one connection. It shares the messages, and copies only what is about to be written.
class SendQueue {
 public:
  static constexpr std::size_t max_write_bytes = std::size_t{64} * 1024;

  // `on_overflow` is called when the backlog has given this reader up, and emptied its queue.
  SendQueue(Backlog& backlog, std::function<void()> on_overflow)
      : backlog_(backlog), on_overflow_(std::move(on_overflow)) {}
  SendQueue(const SendQueue&) = delete;
  SendQueue& operator=(const SendQueue&) = delete;
  ~SendQueue() { clear(); }

  [[nodiscard]] bool empty() const { return items_.empty(); }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] bool stalled() const { return stalled_; }
  // Such a reader is given up only after all the others.
  void favour() { favoured_ = true; }

  void push(Opcode opcode, std::shared_ptr<const std::string> message);
  // Fills `buffer` with what is to be written next.
  void peek(std::string& buffer) const;
  void pop(std::size_t written);
  // The socket takes no more for now. From here until it is empty, the queue counts in the backlog.
  void stall();
  void clear();

 private:
  friend class Backlog;

  struct Item {
    std::shared_ptr<const std::string> message;
    Opcode opcode;
  };

  Backlog& backlog_;
  std::function<void()> on_overflow_;
  std::vector<Item> items_;
  std::size_t first_ = 0;    // the items before it have been written
  std::size_t written_ = 0;  // of that item
  std::size_t bytes_ = 0;
  bool stalled_ = false;
  bool favoured_ = false;
};

}  // namespace bivouac::transport
