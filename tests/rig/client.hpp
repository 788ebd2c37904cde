#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rules/core/dice.hpp"
#include "tests/rig/host.hpp"

namespace bivouac::test {

enum class Wording { binary, json };

// A socket that keeps every frame, follows its view, and throws if the updates have a gap.
class Client {
 public:
  explicit Client(Host& host, Wording wording = Wording::binary, const Headers& headers = {})
      : pipe(host.connect(headers)), wording_(wording) {}

  // Both throw if the join is refused.
  static Client player(Host& host, const Table& table, int seat, std::optional<std::uint32_t> after = {},
                       Wording wording = Wording::binary);
  static Client spectator(Host& host, const Table& table, const std::string& token = "",
                          std::optional<std::uint32_t> after = {});

  // The frame is written as JSON, and sent in this client's wording.
  void send(const std::string& json);
  void send(const api::ClientFrame& frame);
  // Reads until a frame answers, which is any but an update, a match, presence, chat or the lobby.
  api::ServerFrame answer();
  api::ServerFrame ask(const std::string& json);
  // Reads all that the server has sent so far.
  Client& sync();
  void read_until(const std::function<bool()>& holds);
  // Reads to the end, and gives the close's code and reason.
  std::string read_to_close();

  std::vector<api::Order> suggest();
  // Gives "accepted", or the refusal's code.
  std::string submit(const api::Order& order, const std::string& request_id = "",
                     std::optional<std::uint32_t> seen = {});
  std::string submit(const std::string& json) { return submit(from_json<api::Order>(json)); }

  [[nodiscard]] std::uint32_t seq() const { return updates.empty() ? joined_at_ : updates.back().seq(); }
  [[nodiscard]] bool awaited() const;
  [[nodiscard]] bool ended() const { return !updates.empty() && updates.back().has_outcome(); }
  [[nodiscard]] const api::ServerFrame::Refused& refusal() const { return refusal_; }

  std::unique_ptr<Pipe> pipe;
  std::string seat;
  std::vector<api::ServerFrame> frames;
  std::vector<api::Update> updates;
  std::string bytes;  // all that was received
  api::View view;
  api::MatchInfo match;
  api::Presence presence;
  std::vector<api::Chat::Line> chat;
  api::ServerFrame::Lobby lobby;

 private:
  void join(const api::ClientFrame& frame);
  bool read();
  void follow(const api::Update& update);

  Wording wording_;
  std::uint32_t joined_at_ = 0;
  api::ServerFrame::Refused refusal_;
};

// At Stoney Creek, a British move that nobody can see: one of the viewer's units steps an inch to the west.
api::Order step_back(const api::View& view, int unit = 0);

std::vector<Client> seat_all(Host& host, const Table& table, Wording wording = Wording::binary);
// Null once the match has ended.
Client* whose_turn(std::vector<Client>& players);
// Gives random suggested orders until the match ends or `most` are given, and says how many were.
int play_on(std::vector<Client>& players, int most = 20'000, std::uint64_t seed = 1);

MATCHER_P(SameAs, expected, "is " + expected.ShortDebugString().substr(0, 2000)) {
  return arg.SerializeAsString() == expected.SerializeAsString();
}

}  // namespace bivouac::test
