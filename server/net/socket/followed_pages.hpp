#pragma once

#include <map>
#include <memory>
#include <string>

#include "server/net/socket/socket_login.hpp"
#include "server/net/socket/socket_outbox.hpp"

namespace bivouac {

inline constexpr int max_pages_followed = 32;

// The pages that one socket follows. Each is sent when it differs from what the socket last had.
class FollowedPages {
 public:
  FollowedPages(RequestContext& context, const SocketLogin& login, SocketOutbox& outbox)
      : context_(context), login_(login), outbox_(outbox) {}
  FollowedPages(const FollowedPages&) = delete;
  FollowedPages& operator=(const FollowedPages&) = delete;

  // These take the place of those before. It is done once each has been read.
  void follow(const api::ClientFrame::Follow& request, const Done<>& done);
  // Must be called before it is destroyed, unless the server is stopping.
  void close();

 private:
  struct Followed {
    std::string key;
    PageFollower follower;        // null if the path leads to no page for this reader
    std::uint64_t last_sent = 0;  // a fingerprint: a viewer with no news gets no bytes
  };

  void follow_one(const std::string& path, const std::function<void()>& given);
  void leave(Followed& page);
  void send(const std::string& path, const Result<const PageAnswer*>& answer);

  RequestContext& context_;
  const SocketLogin& login_;
  SocketOutbox& outbox_;
  std::map<std::string, Followed> by_path_;
};

}  // namespace bivouac
