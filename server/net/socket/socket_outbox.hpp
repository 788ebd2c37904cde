#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "server/base/frame.hpp"
#include "server/net/socket/socket_budget.hpp"
#include "server/net/transport/server.hpp"

namespace bivouac {

// Writes frames to one socket, as JSON or protobuf. If one cannot be written, the socket is closed, and its client
// catches up when it joins again.
class SocketOutbox final : public Outbox {
 public:
  // What the socket is for, which decides how soon it is served and who pays for its JSON.
  enum class Use : std::uint8_t { no_match, player, spectator };

  explicit SocketOutbox(SocketBudget& budget) : budget_(budget) {}

  void open(std::weak_ptr<Socket> socket) { socket_ = std::move(socket); }
  // The client's first frame decides the kind of all that it is sent.
  void note_frame(bool text) { text_ = text_.value_or(text); }
  [[nodiscard]] bool in_json() const { return text_.value_or(false); }
  void use_as(Use use) { use_ = use; }
  [[nodiscard]] bool dismissed() const { return dismissed_; }

  void send(const Frame& frame) override;
  void dismiss(const Problem& why) override;

  // What is sent between these two is put into JSON on the pool. What is sent while that is done follows it.
  void hold() { held_.emplace(); }
  void release(std::function<void()> then);

 private:
  void write(const Frame& frame);

  SocketBudget& budget_;
  std::weak_ptr<Socket> socket_;
  std::optional<std::vector<Frame>> held_;
  std::optional<bool> text_;
  Use use_ = Use::no_match;
  bool dismissed_ = false;
};

}  // namespace bivouac
