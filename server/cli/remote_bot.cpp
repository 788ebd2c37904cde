// bivouac bot: takes a seat on another server, through the public protocol alone.
#include <fmt/format.h>
#include <google/protobuf/util/json_util.h>

#include <algorithm>
#include <thread>

#include "server/base/frame.hpp"
#include "server/base/secrets.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/games/games.hpp"
#include "server/match/seats/seating.hpp"
#include "server/match/seats/teams.hpp"
#include "server/net/transport/client.hpp"

namespace bivouac {
namespace {

// Longer than the server's pings are apart.
constexpr Millis remote_patience{90'000};
constexpr Millis longest_pause{30'000};
constexpr int max_failed_connections = 100;

// The server said no, so trying again would not help.
class Rejected : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Invite {
  Url server;  // its path is the site's
  std::string match;
  std::string code;
};

// The site's own path, from its address or from that of a match's page or a route.
std::string site_path_in(std::string path) {
  path.resize(std::min({path.size(), path.rfind("/m/"), path.find("/api/v1")}));
  if (path.ends_with('/')) path.pop_back();
  return path;
}

// --invite is the whole link from the page, or only its code.
Invite invite_from(const RemoteBotSettings& settings) {
  constexpr std::string_view code_prefix = "invite=";
  const auto link = parse_url(settings.invite);
  const auto server = settings.connect.empty() ? link : parse_url(settings.connect);
  if (!server) throw Rejected("--connect must be the server's http or https address, unless --invite is a whole link");
  Invite invite{.server = *server, .code = settings.invite};
  invite.server.path = site_path_in(server->path);
  if (link && link->fragment.starts_with(code_prefix)) invite.code = link->fragment.substr(code_prefix.size());
  invite.match = match_of_invite(invite.code);
  if (invite.match.empty() ||
      !std::ranges::all_of(invite.match, [](unsigned char letter) { return std::isalnum(letter) != 0; })) {
    throw Rejected("--invite must be a match's invite, or the whole link that holds it");
  }
  return invite;
}

template <typename Answer>
Answer post(const Url& server, const std::string& route, const google::protobuf::Message& body,
            const std::string& token) {
  Headers headers{{"Content-Type", "application/json"}, {"Accept", "application/x-protobuf"}};
  if (!token.empty()) headers.emplace_back("Authorization", "Bearer " + token);
  HttpResponse response;
  try {
    response = http_request(server, "POST", server.path + "/api/v1" + route, headers, to_json(body), remote_patience);
  } catch (const std::exception& error) {
    throw Rejected(fmt::format("cannot reach {}: {}", server.origin, error.what()));
  }
  Answer answer;
  if (response.status == 200 && answer.ParseFromString(response.body)) return answer;
  api::Error error;
  const bool explained = google::protobuf::util::JsonStringToMessage(response.body, &error).ok();
  throw Rejected(
      explained ? error.message()
                : fmt::format("{} answered {}; is it a Bivouac server?", server.origin + server.path, response.status));
}

class RemotePlayer {
 public:
  RemotePlayer(Invite invite, std::string token, const api::Invitation& invitation, const Ruleset& rules,
               const RemoteBotSettings& settings)
      : invite_(std::move(invite)),
        token_(std::move(token)),
        seat_id_(invitation.seat()),
        rules_(rules.open()),
        bot_(bot_named(rules, settings.level)),
        pace_(settings.pace_ms) {
    const auto& seats = invitation.match().seats();
    const auto seat = std::ranges::find(seats, seat_id_, &api::SeatInfo::seat);
    if (seat == seats.end()) throw Rejected("the invite names no seat of its match");
    const Side side = invitation.match().scenario().sides(0).id() == seat->side() ? Side::first : Side::second;
    seat_ = seat_among(seats, static_cast<SeatIndex>(seat - seats.begin()), side);
  }

  api::Outcome play() {
    for (int failures = 0; !latest_.has_outcome(); ++failures) {
      try {
        ClientSocket socket(invite_.server, invite_.server.path + "/api/v1/ws", {}, remote_patience);
        join(socket);
        failures = 0;
        while (!latest_.has_outcome()) take_next_step(socket);
      } catch (const Rejected&) {
        throw;
      } catch (const std::runtime_error& error) {
        if (failures >= max_failed_connections) throw;
        fmt::print(stderr, "Lost the server ({}); trying again\n", error.what());
        std::this_thread::sleep_for(std::min(longest_pause, Millis(500) * (failures + 1)));
      }
    }
    return latest_.outcome();
  }

 private:
  api::ServerFrame next_frame(ClientSocket& socket) {
    const auto message = socket.receive();
    api::ServerFrame frame;
    if (!message) throw std::runtime_error(socket.close_reason());
    if (!frame.ParseFromString(message->bytes)) throw Rejected("the server sent a frame that cannot be read");
    if (frame.has_match()) match_ = frame.match();
    if (frame.has_update()) {
      latest_ = frame.update();
      if (latest_.has_view()) view_ = latest_.view();
      if (latest_.has_changes()) rules_.apply_changes(view_, latest_.changes());
    }
    const std::string& code = frame.refused().code();
    if (code == "unavailable" || code == "rate_limited") throw std::runtime_error(frame.refused().message());
    if (!code.empty() && !overtaken(code)) throw Rejected(frame.refused().message());
    return frame;
  }

  // Whether an order was refused only for what happened while it was on its way, such as a teammate's move.
  [[nodiscard]] bool overtaken(const std::string& code) const {
    return code == "stale" || latest_.has_outcome() || (code == "conflict" && match_.conduct().has_pause()) ||
           (code == "illegal" && latest_.seq() != ordered_at_);
  }

  // Programs look like people, so two would wait for each other for ever if they waited for later seats too.
  [[nodiscard]] bool earlier_teammate_is_at_work() const {
    const auto own = std::ranges::find(match_.seats(), seat_id_, &api::SeatInfo::seat);
    return std::any_of(match_.seats().begin(), own, [&](const api::SeatInfo& seat) {
      return seat.bot().empty() && std::ranges::count(latest_.awaited_seats(), seat.seat()) > 0;
    });
  }

  std::optional<api::Order> next_order() {
    if (std::ranges::count(latest_.awaited_seats(), seat_id_) == 0 || match_.conduct().has_pause()) return std::nullopt;
    api::Order order = bot_->choose(view_, seat_, whim_);
    if (earlier_teammate_is_at_work() && rules_.teams().hinders_teammates(view_, seat_, order)) return std::nullopt;
    return order;
  }

  // The whole view settles an order whose answer was lost: if it was accepted, the view shows it.
  void join(ClientSocket& socket) {
    api::ClientFrame frame;
    frame.mutable_join()->set_match(invite_.match);
    frame.mutable_join()->set_token(token_);
    frame.mutable_join()->set_seat(seat_id_);
    socket.send(frame.SerializeAsString(), false);
    while (!next_frame(socket).has_joined()) continue;
  }

  void take_next_step(ClientSocket& socket) {
    const auto order = next_order();
    if (!order) {
      next_frame(socket);
      return;
    }
    ordered_at_ = latest_.seq();
    api::ClientFrame frame;
    frame.mutable_submit()->set_request_id(random_token());
    frame.mutable_submit()->set_seq(ordered_at_);
    *frame.mutable_submit()->mutable_order() = *order;
    std::this_thread::sleep_for(pace_);
    socket.send(frame.SerializeAsString(), false);
    for (api::ServerFrame answer; !answer.has_accepted() && !answer.has_refused();) answer = next_frame(socket);
  }

  Invite invite_;
  std::string token_;
  std::string seat_id_;
  Seat seat_{};
  const OpenRules& rules_;
  std::shared_ptr<const Bot> bot_;
  Millis pace_;
  SeededDice whim_{fingerprint(random_bytes(8))};
  api::View view_;
  api::MatchInfo match_;
  api::Update latest_;
  std::uint32_t ordered_at_ = 0;
};

}  // namespace

int play_remotely(const RemoteBotSettings& settings) {
  const Invite invite = invite_from(settings);
  const std::string route = "/matches/" + invite.match;
  api::InvitationRequest question;
  question.set_invite(invite.code);
  const auto invitation = post<api::Invitation>(invite.server, route + "/invitation", question, settings.token);
  const Catalog catalog = make_catalog();
  const auto rules = std::ranges::find(catalog.rulesets(), invitation.match().scenario().rules(), &Ruleset::name);
  if (rules == catalog.rulesets().end()) throw Rejected("this Bivouac does not know that match's rules");
  // A wrong level must be found before the invite is spent.
  bot_named(**rules, settings.level);

  api::NameRequest guest;
  guest.set_name(settings.name.empty() ? settings.level + " bot (remote)" : settings.name);
  const std::string token =
      settings.token.empty() ? post<api::Session>(invite.server, "/guests", guest, "").token() : settings.token;
  api::TakeSeatRequest sit;
  sit.set_invite(invite.code);
  sit.set_nonce(random_token());
  post<api::MatchInfo>(invite.server, route + "/seats", sit, token);
  fmt::print("Playing {} in {}/m/{}\n", invitation.seat(), invite.server.origin + invite.server.path, invite.match);
  if (settings.token.empty()) fmt::print("If this program is stopped, run it again with --token {}\n", token);
  std::fflush(stdout);

  fmt::print("{}\n", RemotePlayer(invite, token, invitation, **rules, settings).play().summary());
  return 0;
}

}  // namespace bivouac
