#include "server/net/transport/send_queue.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace bivouac::transport {
namespace {

// So that an order's frames need no allocation, and a quiet socket keeps little.
constexpr std::size_t kept_items = 4;
// About what a place in a queue costs, and what a message costs beside its text.
constexpr std::size_t place_bytes = 32;
constexpr std::size_t message_overhead_bytes = 192;

// A server's frames are not masked, so a frame is this short head and then the message as it is.
std::string frame_head(Opcode opcode, std::size_t length) {
  if (opcode == Opcode::none) return {};
  std::string head{static_cast<char>(0x80U | static_cast<unsigned>(opcode)), static_cast<char>(length)};
  if (length < 126) return head;
  const bool large = length > 0xffff;
  head[1] = large ? 127 : 126;
  for (int shift = large ? 56 : 8; shift >= 0; shift -= 8) head += static_cast<char>(length >> shift);
  return head;
}

std::size_t framed_size(Opcode opcode, const std::string& message) {
  return frame_head(opcode, message.size()).size() + message.size();
}

}  // namespace

void Backlog::add(const std::string& message) {
  bytes_ += place_bytes + (++readers_[&message] == 1 ? message.size() + message_overhead_bytes : 0);
}

void Backlog::remove(const std::string& message) {
  bytes_ -= place_bytes;
  const auto readers = readers_.find(&message);
  if (--readers->second > 0) return;
  readers_.erase(readers);
  bytes_ -= message.size() + message_overhead_bytes;
}

// It makes a quarter of the room at once, so that the readers are not sorted again for each frame.
void Backlog::drop_worst_if_over() {
  if (bytes_ <= max_bytes_) return;
  std::vector<SendQueue*> worst_first(stalled_.begin(), stalled_.end());
  std::ranges::sort(worst_first, std::greater(),
                    [](const SendQueue* queue) { return std::pair(!queue->favoured_, queue->bytes_); });
  for (SendQueue* queue : worst_first) {
    if (bytes_ <= (queue->favoured_ ? max_bytes_ : max_bytes_ / 4 * 3)) return;
    queue->clear();
    queue->on_overflow_();
  }
}

void SendQueue::push(Opcode opcode, std::shared_ptr<const std::string> message) {
  bytes_ += framed_size(opcode, *message);
  items_.push_back({std::move(message), opcode});
  if (!stalled_) return;
  backlog_.add(*items_.back().message);
  backlog_.drop_worst_if_over();
}

void SendQueue::peek(std::string& buffer) const {
  buffer.clear();
  std::size_t to_skip = written_;
  const auto add = [&](std::string_view part) {
    const std::size_t skipped = std::min(to_skip, part.size());
    to_skip -= skipped;
    buffer.append(part.substr(skipped, max_write_bytes - buffer.size()));
  };
  for (const Item& item : std::span(items_).subspan(first_)) {
    if (buffer.size() == max_write_bytes) return;
    add(frame_head(item.opcode, item.message->size()));
    add(*item.message);
  }
}

void SendQueue::pop(std::size_t written) {
  if (written == bytes_) return clear();
  bytes_ -= written;
  for (written_ += written;; ++first_) {
    Item& item = items_[first_];
    const std::size_t size = framed_size(item.opcode, *item.message);
    if (written_ < size) break;
    written_ -= size;
    if (stalled_) backlog_.remove(*item.message);
    item.message.reset();
  }
  if (first_ > items_.size() / 2)
    items_.erase(items_.begin(), items_.begin() + static_cast<std::ptrdiff_t>(std::exchange(first_, 0)));
}

void SendQueue::stall() {
  if (std::exchange(stalled_, true)) return;
  backlog_.stalled_.insert(this);
  for (const Item& item : std::span(items_).subspan(first_)) backlog_.add(*item.message);
  backlog_.drop_worst_if_over();
}

void SendQueue::clear() {
  if (std::exchange(stalled_, false)) {
    backlog_.stalled_.erase(this);
    for (const Item& item : std::span(items_).subspan(first_)) backlog_.remove(*item.message);
  }
  items_.clear();
  if (items_.capacity() > kept_items) items_.shrink_to_fit();
  first_ = written_ = bytes_ = 0;
}

}  // namespace bivouac::transport
