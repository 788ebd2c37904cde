// bivouac serve: checks the settings, and runs the app on a real network and disk.
#include <fmt/format.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <algorithm>
#include <charconv>
#include <csignal>

#include "server/cli/app.hpp"
#include "server/cli/embedded.hpp"
#include "server/cli/games/games.hpp"
#include "server/cli/games/scenario_files.hpp"
#include "server/store/database.hpp"
#include "server/store/sqlite.hpp"

namespace bivouac {
namespace {

constexpr std::size_t max_client_file_bytes = std::size_t{64} * 1024 * 1024;

std::optional<std::string> embedded_client_file(const std::string& name) {
  const auto files = embedded_client();
  const auto found = std::ranges::find(files, name, &EmbeddedFile::name);
  return found == files.end() ? std::nullopt : std::optional(std::string(found->bytes));
}

WebSettings web_settings(const ServeSettings& settings) {
  WebSettings web{
      .trusted_proxies = settings.trusted_proxies, .version = version(), .client_file = embedded_client_file};
  if (!settings.public_url.empty()) {
    web.public_url = parse_url(settings.public_url);
    if (!web.public_url || web.public_url->path.size() > 1) {
      throw std::runtime_error(fmt::format(
          "--public-url {}: give a URL with no path, such as https://games.example.org", settings.public_url));
    }
  }
  for (const std::string& range : settings.trusted_proxies) {
    if (address_in("::1", range).has_value()) continue;
    throw std::runtime_error(
        fmt::format("--trusted-proxy {}: give an IP address, or a range such as 172.16.0.0/12", range));
  }
  if (!settings.web.empty()) {
    web.client_file = [root = std::filesystem::path(settings.web)](const std::string& name) {
      auto bytes = read_bytes(root / name, max_client_file_bytes);
      return bytes ? std::optional(*std::move(bytes)) : std::nullopt;
    };
  }
  return web;
}

struct Endpoint {
  std::string host;
  std::uint16_t port = 0;
};

Endpoint endpoint_from(const std::string& text) {
  const std::size_t colon = text.rfind(':');
  Endpoint endpoint{text.substr(0, colon)};
  const char* end = text.data() + text.size();
  const auto read = std::from_chars(text.data() + colon + 1, end, endpoint.port);
  if (colon == std::string::npos || colon == 0 || read.ec != std::errc() || read.ptr != end) {
    throw std::runtime_error(fmt::format("--listen {}: give HOST:PORT, such as 127.0.0.1:8080 or 0.0.0.0:8080", text));
  }
  std::erase_if(endpoint.host, [](char letter) { return letter == '[' || letter == ']'; });
  return endpoint;
}

std::unique_ptr<Sql> open_database(const std::string& name) {
  if (name.contains("://")) throw std::runtime_error("--db must be the path of an SQLite file");
  try {
    return open_sqlite(name);
  } catch (const DatabaseError& error) {
    throw std::runtime_error(fmt::format("cannot use the database {}: {}", name, error.what()));
  }
}

void prepare_process() {
  spdlog::set_default_logger(spdlog::stderr_color_mt("bivouac"));
  spdlog::set_pattern("%Y-%m-%d %H:%M:%S %^%l%$: %v");
  // Protobuf would log each broken frame, which its sender is told about anyway.
  google::protobuf::SetLogHandler(nullptr);
  // A closed pipe and a file at its size limit are errors to handle, not reasons to die.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

void announce(const ServeSettings& settings, const Endpoint& endpoint) {
  const bool everywhere = endpoint.host == "0.0.0.0" || endpoint.host == "::";
  const std::string host = endpoint.host.contains(':') ? "[" + endpoint.host + "]" : endpoint.host;
  fmt::print("Bivouac is serving at http://{}:{}{}\n", everywhere ? "localhost" : host, endpoint.port,
             everywhere ? " and on this machine's other addresses" : "");
  if (!settings.public_url.empty()) fmt::print("Links point at {}\n", settings.public_url);
  fmt::print("Games are kept in {}\n", std::filesystem::absolute(settings.db).string());
  std::fflush(stdout);
  if (settings.dice_seed) spdlog::warn("--dice-seed is set: every match rolls the same dice");
}

}  // namespace

int serve(const ServeSettings& settings) {
  prepare_process();
  Endpoint endpoint = endpoint_from(settings.listen);
  WebSettings web = web_settings(settings);
  Catalog catalog = make_catalog();
  offer_shipped_battles(catalog);
  std::optional<ScenarioFolder> own_scenarios;
  if (!settings.scenarios.empty()) own_scenarios.emplace(catalog, settings.scenarios);

  // The port comes before the database, so that a start that fails leaves no new file behind.
  const auto network = make_network({.ping_interval = std::chrono::seconds(settings.ping_seconds)});
  Listener& listener = [&]() -> Listener& {
    try {
      return network->listen(endpoint.host, endpoint.port);
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(fmt::format("cannot listen on {}: {}. Choose another with --listen HOST:PORT.",
                                           settings.listen, error.what()));
    }
  }();
  endpoint.port = listener.port();

  Database database(open_database(settings.db), *network);
  App app(*network, database, database, catalog, settings, std::move(web));
  if (own_scenarios) app.services.refresh_scenarios = [&] { own_scenarios->refresh(); };
  listener.serve(app.front);
  announce(settings, endpoint);
  network->run();
  return 0;
}

}  // namespace bivouac
