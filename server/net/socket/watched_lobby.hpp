#pragma once

#include <memory>
#include <string>

#include "server/net/requests/context.hpp"
#include "server/net/socket/socket_outbox.hpp"

namespace bivouac {

// A socket's `watch_lobby`. It follows both of the lobby's pages, and sends their shared encodings in one frame.
class WatchedLobby {
 public:
  // `given` is called once both have been read.
  WatchedLobby(RequestContext& context, SocketOutbox& outbox, UserId user, const std::function<void()>& given);
  WatchedLobby(const WatchedLobby&) = delete;
  WatchedLobby& operator=(const WatchedLobby&) = delete;

  // Must be called before it is destroyed, unless the server is stopping.
  void close();

 private:
  struct List {
    std::string key;
    PageFollower follower;
    std::shared_ptr<const std::string> body;
    std::uint64_t fingerprint = 0;
  };

  void follow(List& list, const PageSource& source, UserId user, std::function<void()> given);
  void take(List& list, const Result<const PageAnswer*>& answer);

  Pages& pages_;
  SocketOutbox& outbox_;
  List live_;
  List mine_;
  bool answered_ = false;
};

}  // namespace bivouac
