#pragma once

#include "server/net/router.hpp"

namespace bivouac {

// Prometheus metrics, for a port of their own. Nothing here counts orders: on a quiet server, that would give away
// the hidden ones.
class MetricsSite final : public Site {
 public:
  MetricsSite(const RequestContext& context, const Router& router, std::function<std::uint64_t()> failed_commits)
      : context_(context), router_(router), failed_commits_(std::move(failed_commits)) {}

  std::expected<std::shared_ptr<void>, HttpResponse> admit(const std::string& /*peer*/) override { return nullptr; }
  void answer(HttpRequest request, std::function<void(HttpResponse)> done) override;
  Upgrade upgrade(const HttpRequest& request) override;
  HttpResponse unreadable(int status, const std::string& cause, const Headers& /*headers*/) override {
    return {status, {}, cause};
  }

 private:
  const RequestContext& context_;
  const Router& router_;
  std::function<std::uint64_t()> failed_commits_;
};

}  // namespace bivouac
