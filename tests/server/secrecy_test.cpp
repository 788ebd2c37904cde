// What leaves the server, on real sockets.
#include "server/base/frame.hpp"
#include "server/base/secrets.hpp"
#include "tests/rig/client.hpp"
#include "tests/rig/process.hpp"

namespace bivouac::test {
namespace {

constexpr int british = 0;
constexpr int american = 1;

void set_up_historically(std::vector<Client>& players) {
  for (Client& player : players) ASSERT_EQ(player.sync().submit(player.suggest().front()), "accepted");
}

// All that a viewer can get of the game by joining, afresh and from the start.
std::string all_updates(Server& server, const Table& table, std::optional<int> seat) {
  std::string bytes;
  for (const auto after : {std::optional<std::uint32_t>(), std::optional<std::uint32_t>(0)}) {
    const Client client =
        seat ? Client::player(server, table, *seat, after) : Client::spectator(server, table, "", after);
    for (const api::Update& update : client.updates) bytes += update.SerializeAsString();
  }
  return bytes;
}

TEST(Secrecy, K6_AnUnseenOrderSendsTheEnemyAndSpectatorsNothingAtAll) {
  Server server({"--no-rate-limit", "--dice-seed", "1"});
  const Table table = server.start("stoney-creek");
  auto players = seat_all(server, table);
  set_up_historically(players);
  Client spectator = Client::spectator(server, table);
  const auto lists = [&] {
    return server.get("/matches").body + server.get("/me/matches", table.tokens[american]).body +
           server.get(table.route(), table.tokens[american]).body + server.get(table.route("/view")).body;
  };
  const std::string listed = lists();
  const std::string enemys = players[american].sync().bytes;
  const std::string watched = spectator.sync().bytes;

  const std::uint32_t seq = players[british].sync().seq();
  for (int move = 0; move < 3; ++move)
    ASSERT_EQ(players[british].submit(step_back(players[british].view, move + 1)), "accepted");

  EXPECT_EQ(players[british].seq(), seq + 3);
  EXPECT_EQ(players[american].sync().bytes, enemys);
  EXPECT_EQ(spectator.sync().bytes, watched);
  EXPECT_EQ(lists(), listed);
  EXPECT_EQ(Client::spectator(server, table).view.tabletop().units_size(), 0) << "a player who watches logged out";
}

TEST(Secrecy, H31_AStandingOrderSendsTheEnemyAndSpectatorsNothingAtAll) {
  Server server;
  const Table table = server.start("tippecanoe");
  auto players = seat_all(server, table);
  Client spectator = Client::spectator(server, table);
  const std::string enemys = players[0].sync().bytes;
  const std::string watched = spectator.bytes;
  ASSERT_EQ(players[1].submit(R"({"hex": {"setStandingOrder": {"evasion": "EVASION_NEVER"}}})"), "accepted");
  EXPECT_EQ(players[0].sync().bytes, enemys);
  EXPECT_EQ(spectator.sync().bytes, watched);
}

TEST(Secrecy, TwinsWithOtherBritishSetUpsLookTheSameOnJoiningAndScrollingBack) {
  Server server({"--no-rate-limit", "--dice-seed", "1"});
  const Table historical = server.start("stoney-creek");
  auto players = seat_all(server, historical);
  set_up_historically(players);

  const Table twin = server.start("stoney-creek");
  auto others = seat_all(server, twin);
  api::Order set_up = others[british].suggest().front();
  const auto& first = others[british].view.tabletop().units(0);
  set_up.mutable_tabletop()->mutable_set_up()->clear_placements();
  auto& moved = *set_up.mutable_tabletop()->mutable_set_up()->add_placements();
  moved.set_id(first.id());
  moved.set_x(first.footprint().x() - 300);
  moved.set_y(first.footprint().y() + 1000);
  moved.set_facing(first.footprint().facing());
  ASSERT_EQ(others[british].submit(set_up), "accepted") << others[british].refusal().message();
  ASSERT_EQ(others[american].sync().submit(others[american].suggest().front()), "accepted");
  ASSERT_EQ(others[british].submit(step_back(others[british].sync().view)), "accepted");

  EXPECT_NE(all_updates(server, historical, british), all_updates(server, twin, british));
  EXPECT_EQ(all_updates(server, historical, american), all_updates(server, twin, american));
  EXPECT_EQ(all_updates(server, historical, {}), all_updates(server, twin, {}));
}

TEST(Secrecy, TheDiceSecretIsInNoFramePageErrorOrLogLineBeforeTheEnd) {
  Server server;
  const Table table = server.start("stoney-creek");
  auto players = seat_all(server, table);
  Client spectator = Client::spectator(server, table, "", 0);
  spectator.send(R"({"watchLobby": {}})");
  play_on(players, 12);
  players[0].submit(R"({"undo": {}})");
  std::string seen = to_json(table.info) + players[0].bytes + players[1].bytes + spectator.sync().bytes +
                     server.program->errors() + server.program->output();
  for (const std::string& route : {table.route(), table.route("/view"), table.route("/record"), std::string("/matches"),
                                   std::string("/me/matches")}) {
    seen += server.get(route, table.tokens[0]).body;
  }

  players[0].submit(R"({"resign": {}})");
  const std::string hex = server.get(table.route("/record")).as<api::Record>().dice_secret();
  const std::string secret = from_hex(hex).value();
  EXPECT_EQ(to_hex(sha256(secret)), table.info.dice_hash());
  EXPECT_TRUE(seen.contains(table.info.dice_hash()));
  EXPECT_FALSE(seen.contains(hex));
  EXPECT_FALSE(seen.contains(secret));
}

}  // namespace
}  // namespace bivouac::test
