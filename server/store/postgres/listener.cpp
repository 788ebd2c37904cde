// How hints travel between servers.
#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/store/postgres/connection.hpp"
#include "server/store/postgres/postgres.hpp"

namespace bivouac {
namespace {

constexpr std::size_t max_payload_bytes = 7999;
// How soon the listener notices that it is to stop, and tries again to connect.
constexpr Millis listening_pause{250};
// A connection that was cut without a word looks like a quiet one until it is asked something.
constexpr int pauses_between_pings = 20;

}  // namespace

std::string payload_of(const std::vector<ChangeHint>& hints) {
  std::string payload;
  for (const ChangeHint& hint : hints) payload += static_cast<char>(hint.kind) + hint.subject + '\n';
  return payload.size() <= max_payload_bytes ? payload
                                             : std::string{static_cast<char>(ChangeHint::Kind::anything), '\n'};
}

std::vector<ChangeHint> hints_in(std::string_view payload) {
  std::vector<ChangeHint> hints;
  for (std::size_t end = payload.find('\n'); end != std::string_view::npos; end = payload.find('\n')) {
    if (end > 0)
      hints.push_back({static_cast<ChangeHint::Kind>(payload.front()), std::string(payload.substr(1, end - 1))});
    payload.remove_prefix(end + 1);
  }
  return hints;
}

PgListener::PgListener(std::string url, OwnSession own, Hear hear)
    : url_(std::move(url)), own_(std::move(own)), hear_(std::move(hear)), thread_([this](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
          try {
            listen(stop);
          } catch (const DatabaseError& error) {
            if (!std::exchange(cut_off_, true)) {
              spdlog::error("the database is away: {}", error.what());
              hear_({{ChangeHint::Kind::outage, {}}});
            }
            std::this_thread::sleep_for(listening_pause);
          }
        }
      }) {}

void PgListener::listen(const std::stop_token& stop) {
  PgConnection connection(url_);
  connection.run("LISTEN bivouac");
  if (std::exchange(cut_off_, false)) spdlog::info("the database is back");
  hear_({{ChangeHint::Kind::anything, {}}});
  for (int quiet = 0; !stop.stop_requested();) {
    const auto heard = connection.notifications(listening_pause);
    std::vector<ChangeHint> hints;
    for (const auto& [sender, payload] : heard) {
      if (sender != *own_) std::ranges::move(hints_in(payload), std::back_inserter(hints));
    }
    if (!hints.empty()) hear_(std::move(hints));
    quiet = heard.empty() ? quiet + 1 : 0;
    if (quiet > 0 && quiet % pauses_between_pings == 0) connection.run("SELECT 1");
  }
}

}  // namespace bivouac
