#include "server/net/metrics.hpp"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>
#include <unistd.h>

#include <fstream>

#include "server/base/exceptions.hpp"

namespace bivouac {
namespace {

using prometheus::MetricType;

void add_sample(prometheus::MetricFamily& family, std::uint64_t value,
                std::vector<prometheus::ClientMetric::Label> labels = {}) {
  prometheus::ClientMetric& sample = family.metric.emplace_back();
  sample.label = std::move(labels);
  (family.type == MetricType::Counter ? sample.counter.value : sample.gauge.value) = static_cast<double>(value);
}

prometheus::MetricFamily single(const char* name, const char* help, MetricType type, std::uint64_t value) {
  prometheus::MetricFamily family{name, help, type};
  add_sample(family, value);
  return family;
}

std::uint64_t resident_bytes() {
  std::uint64_t size = 0;
  std::uint64_t pages = 0;
  std::ifstream("/proc/self/statm") >> size >> pages;
  return pages * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

HttpResponse only_metrics() { return {404, {{"Content-Type", "text/plain"}}, "This port serves only GET /metrics.\n"}; }

}  // namespace

Site::Upgrade MetricsSite::upgrade(const HttpRequest& /*request*/) { return std::unexpected(only_metrics()); }

void MetricsSite::answer(HttpRequest request, std::function<void(HttpResponse)> done) {
  if (request.method != "GET" || request.path != "/metrics") return done(only_metrics());
  const MatchCounters& counters = context_.matches.counters();
  prometheus::MetricFamily answers{"bivouac_http_responses_total", "HTTP answers, by status.", MetricType::Counter};
  for (const auto& [status, count] : router_.answers_by_status())
    add_sample(answers, count, {{"status", std::to_string(status)}});
  const StoreFigures store = store_figures_();
  const std::vector families{
      single("bivouac_sockets", "Open WebSockets.", MetricType::Gauge, router_.count_sockets()),
      single("bivouac_matches_loaded", "Matches in memory.", MetricType::Gauge, context_.matches.count_loaded()),
      single("bivouac_matches_started_total", "Matches whose seats were filled.", MetricType::Counter,
             counters.started),
      single("bivouac_matches_ended_total", "Matches that ended.", MetricType::Counter, counters.ended),
      single("bivouac_matches_frozen_total", "Faults that froze a match.", MetricType::Counter, counters.frozen),
      single("bivouac_exceptions_total", "Unexpected errors that the server contained.", MetricType::Counter,
             contained_exceptions()),
      single("bivouac_store_failures_total", "Work that the database failed.", MetricType::Counter, store.failures),
      single("bivouac_backup_failures_total", "Scheduled backups that failed.", MetricType::Counter,
             store.backup_failures),
      single("bivouac_backup_last_success_timestamp_seconds", "When the newest good backup was begun, or 0.",
             MetricType::Gauge, store.newest_backup),
      single("bivouac_rate_limited_total", "Refusals by a rate or a count.", MetricType::Counter,
             context_.limiter.refusals()),
      single("process_resident_memory_bytes", "Resident memory.", MetricType::Gauge, resident_bytes()),
      answers,
  };
  done({200, {{"Content-Type", "text/plain; version=0.0.4"}}, prometheus::TextSerializer().Serialize(families)});
}

}  // namespace bivouac
