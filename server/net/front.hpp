#pragma once

#include "server/net/session.hpp"

namespace bivouac {

// Bivouac as the transport sees it: the API, the WebSocket and the web client.
class Front final : public Site {
 public:
  explicit Front(Services& services);

  std::expected<std::shared_ptr<void>, HttpResponse> admit(const std::string& peer) override;
  void answer(HttpRequest request, std::function<void(HttpResponse)> done) override;
  Upgrade upgrade(const HttpRequest& request) override;
  HttpResponse unreadable(int status, const std::string& cause) override;

 private:
  void call_api(HttpRequest request, Visitor visitor, std::function<void(HttpResponse)> done);

  Services& services_;
  Session::Registry sessions_;
};

}  // namespace bivouac
