#pragma once

#include "server/net/socket/session.hpp"

namespace bivouac {

// Bivouac as the transport sees it: the API, the WebSocket and the web client.
class Router final : public Site {
 public:
  explicit Router(RequestContext& context) : context_(context), queues_(context.loop, context.limiter.lifted()) {}

  // Of a change in one user's rights.
  void hear(const ChangeHint& hint);

  std::expected<std::shared_ptr<void>, HttpResponse> admit(const std::string& peer) override;
  void answer(HttpRequest request, std::function<void(HttpResponse)> done) override;
  Upgrade upgrade(const HttpRequest& request) override;
  HttpResponse unreadable(int status, const std::string& cause) override;

  [[nodiscard]] std::size_t count_sockets() const { return sessions_.size(); }
  [[nodiscard]] const std::map<int, std::uint64_t>& answers_by_status() const { return answers_by_status_; }

 private:
  void call_api(HttpRequest request, Visitor visitor, std::function<void(HttpResponse)> done);

  RequestContext& context_;
  AddressQueues queues_;
  Session::Registry sessions_;
  std::map<int, std::uint64_t> answers_by_status_;
};

}  // namespace bivouac
