#pragma once

#include <memory>
#include <optional>
#include <unordered_set>
#include <vector>

#include "server/net/requests/address_queue.hpp"
#include "server/net/requests/visitor.hpp"
#include "server/net/transport/server.hpp"

namespace bivouac {

// One WebSocket: it reads the client's frames, and is the outbox for the server's.
class Session final : public SocketHandler, public Outbox, public std::enable_shared_from_this<Session> {
 public:
  using Registry = std::unordered_set<Session*>;

  // It is in the registry while it is open. `ticket` is held for as long.
  Session(RequestContext& context, AddressQueues& queues, Registry& registry, Visitor visitor,
          std::shared_ptr<void> ticket)
      : context_(context),
        queues_(queues),
        registry_(registry),
        visitor_(std::move(visitor)),
        address_ticket_(std::move(ticket)) {}

  void on_open(std::weak_ptr<Socket> socket) override;
  void on_message(std::string_view message, bool text, std::function<void()> done) override;
  void on_close() override;

  void send(const Frame& frame) override;
  void dismiss(const Problem& why) override;

  [[nodiscard]] UserId user() const { return caller_.id; }
  // Authenticates again, and closes the socket if it has lost its token or its place.
  void check_rights();

 private:
  Result<> may_work();
  // Runs `work` in the address's slow line, unless by then its time is used up.
  void take_slow_turn(std::function<void(const Done<>&)> work, Done<> done);
  // The client is charged for it as for the loop's time.
  void work_on_pool(std::function<void()> work, std::function<void()> then);

  void read_small(std::string_view message, bool text, std::function<void()> done);
  void read_large(std::string_view message, bool text, const std::function<void()>& done);
  void answer(api::ClientFrame& frame, const Result<>& decoded, std::function<void()> done);
  void refuse(const Problem& why, const std::string& request_id, const std::function<void()>& done);
  void write(const Frame& frame);
  void write_held(std::function<void()> then);

  void handle(api::ClientFrame& frame, const Done<>& done);
  void sign_in(const std::string& token, Done<> done);
  void join(const api::ClientFrame::Join& request, const Done<>& done);
  void enter(const api::ClientFrame::Join& request, const Done<>& done);
  void take_place(const MatchPtr& match, const api::ClientFrame::Join& request, const Done<>& done);
  void watch_lobby(const std::string& token, const Done<>& done);
  void play(api::ClientFrame& frame, SeatIndex seat, const Done<>& done);
  Result<> advise(const api::ClientFrame& frame, SeatIndex seat);
  Result<> ask_hint(const std::string& request_id, SeatIndex seat);

  RequestContext& context_;
  AddressQueues& queues_;
  Registry& registry_;
  Visitor visitor_;
  std::shared_ptr<void> address_ticket_;
  std::shared_ptr<void> user_ticket_;
  std::weak_ptr<Socket> socket_;
  std::optional<bool> text_;  // the kind of the client's first frame
  Caller caller_;
  MatchPtr match_;
  std::shared_ptr<Watcher> watcher_;        // from the start of a join; `match_` from its end
  std::optional<std::vector<Frame>> held_;  // during a join in JSON, whose frames are put into that form on the pool
  Bucket frames_;
  Bucket work_;
  Timer cool_off_;
  Timer rights_timer_;
  bool dismissed_ = false;
  bool thinking_ = false;
};

}  // namespace bivouac
