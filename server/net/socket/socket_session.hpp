#pragma once

#include <memory>
#include <optional>

#include "server/net/socket/followed_pages.hpp"
#include "server/net/socket/match_connection.hpp"
#include "server/net/socket/socket_login.hpp"
#include "server/net/socket/socket_outbox.hpp"
#include "server/net/socket/socket_registry.hpp"
#include "server/net/socket/watched_lobby.hpp"

namespace bivouac {

// One WebSocket. It hands each frame to its pages or its match, one at a time, and sees that each is answered.
class SocketSession final : public SocketHandler, public std::enable_shared_from_this<SocketSession> {
 public:
  // `ticket` is held for as long as it lives.
  SocketSession(RequestContext& context, AddressQueues& queues, SocketRegistry& registry, Visitor visitor,
                std::shared_ptr<void> ticket)
      : context_(context),
        registry_(registry),
        address_ticket_(std::move(ticket)),
        login_(context, std::move(visitor), [this] { registry_.signed_in(*this); }),
        budget_(context, queues, login_.address()) {}

  void on_open(std::weak_ptr<Socket> socket) override;
  void on_message(std::string_view message, bool text, std::function<void()> read_next) override;
  void on_close() override;

  [[nodiscard]] UserId user() const { return login_.caller().id; }
  // Authenticates again, and closes the socket if it has lost its token or its place.
  void check_rights();

 private:
  // It keeps the whole session alive.
  std::shared_ptr<Outbox> shared_outbox() { return {shared_from_this(), &outbox_}; }

  // Every `done` here keeps the session alive.
  void handle(api::ClientFrame& frame, const Done<>& done);
  void follow(const api::ClientFrame::Follow& request, const Done<>& done);
  void watch_lobby(const std::string& token, const Done<>& done);
  void sign_in_to_read(const std::string& token, const Done<>& done, std::function<void()> read);
  void join(const api::ClientFrame::Join& request, const Done<>& done);
  void open_match(const api::ClientFrame::Join& request, const Done<>& done);
  void take_place(const MatchPtr& match, const api::ClientFrame::Join& request, const Done<>& done);

  RequestContext& context_;
  SocketRegistry& registry_;
  std::shared_ptr<void> address_ticket_;
  SocketLogin login_;
  SocketBudget budget_;
  SocketOutbox outbox_{budget_};
  std::unique_ptr<FollowedPages> pages_;
  std::unique_ptr<WatchedLobby> lobby_;
  std::shared_ptr<Watcher> watcher_;           // from the start of a join
  std::optional<MatchConnection> connection_;  // from its end
};

}  // namespace bivouac
