#pragma once

#include "server/net/router.hpp"

namespace bivouac {

struct StoreFigures {
  std::uint64_t failures = 0;
  std::uint64_t backup_failures = 0;
  std::uint64_t newest_backup = 0;  // in seconds since 1970
};

// Prometheus metrics, for a port of their own. Nothing here counts orders: on a quiet server, that would give away
// the hidden ones.
class MetricsSite final : public Site {
 public:
  MetricsSite(const RequestContext& context, const Router& router, std::function<StoreFigures()> store_figures)
      : context_(context), router_(router), store_figures_(std::move(store_figures)) {}

  std::expected<std::shared_ptr<void>, HttpResponse> admit(const std::string& /*peer*/) override { return nullptr; }
  void answer(HttpRequest request, std::function<void(HttpResponse)> done) override;
  Upgrade upgrade(const HttpRequest& request) override;
  HttpResponse unreadable(int status, const std::string& cause, const Headers& /*headers*/) override {
    return {status, {}, cause};
  }

 private:
  const RequestContext& context_;
  const Router& router_;
  std::function<StoreFigures()> store_figures_;
};

}  // namespace bivouac
