// Whole games and the order protocol, on real sockets.
#include <csignal>

#include "tests/rig/client.hpp"
#include "tests/rig/process.hpp"

namespace bivouac::test {
namespace {

using testing::HasSubstr;

class EachBattle : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Shipped, EachBattle, testing::Values("tippecanoe", "stoney-creek"));

TEST_P(EachBattle, TwoPlayToTheEndWhileAThirdWatches) {
  Server server({"--no-rate-limit", "--dice-seed", "7"});
  const Table table = server.start(GetParam());
  std::vector<Client> players;
  players.push_back(Client::player(server, table, 0, {}, Wording::binary));
  players.push_back(Client::player(server, table, 1, {}, Wording::json));
  Client spectator = Client::spectator(server, table);
  EXPECT_EQ(server.get(table.route("/record")).verdict(), "409 conflict");

  EXPECT_GT(play_on(players), 10);

  spectator.read_until([&] { return spectator.ended(); });
  const api::Outcome outcome = spectator.updates.back().outcome();
  EXPECT_FALSE(outcome.reason().empty());
  EXPECT_THAT(spectator.view, SameAs(Client::spectator(server, table).view));
  for (const int seat : {0, 1}) {
    EXPECT_THAT(players[seat].updates.back().outcome(), SameAs(outcome));
    EXPECT_THAT(players[seat].view, SameAs(Client::player(server, table, seat).view));
    EXPECT_TRUE(players[seat].suggest().empty());
  }
  EXPECT_EQ(players[0].submit(R"({"endPhase": {}})"), "conflict");

  const std::string record = server.scratch.write("record.json", server.get(table.route("/record")).body);
  const Finished verified = run_bivouac({"verify", record});
  EXPECT_EQ(verified.status, 0) << verified.errors;
  EXPECT_THAT(verified.output, HasSubstr("play out as recorded"));
}

TEST_P(EachBattle, AfterKillEveryMatchGoesOnFromItsLastAcceptedOrder) {
  Server server({"--no-rate-limit", "--dice-seed", "7"});
  const Table table = server.start(GetParam());
  for (int round = 0; round < 3; ++round) {
    auto players = seat_all(server, table);
    ASSERT_EQ(play_on(players, 4, round), 4);
    Client& player = *whose_turn(players);
    const api::Order order = player.suggest().front();
    const std::string request = "last of round " + std::to_string(round);
    const std::uint32_t seen = player.seq();
    ASSERT_EQ(player.submit(order, request), "accepted");
    server.restart();

    Client again = Client::player(server, table, static_cast<int>(&player - players.data()));
    EXPECT_EQ(again.seq(), player.seq());
    EXPECT_THAT(again.view, SameAs(player.view));
    EXPECT_EQ(again.submit(order, request, seen), "accepted");
    EXPECT_EQ(again.seq(), player.seq()) << "a request is remembered across a restart";
  }
}

TEST(Orders, ARetryAfterADroppedSocketActsOnce) {
  Server server;
  const Table table = server.start("tippecanoe");
  Client spectator = Client::spectator(server, table);
  const std::uint32_t watched = spectator.seq();
  api::ClientFrame shot;
  {
    Client player = Client::player(server, table, 0);
    shot.mutable_submit()->set_request_id("one shot");
    shot.mutable_submit()->set_seq(player.seq());
    for (const api::Order& order : player.suggest()) {
      if (order.hex().has_fire()) *shot.mutable_submit()->mutable_order() = order;
    }
    player.send(shot);
    spectator.read_until([&] { return spectator.seq() > watched; });
  }
  Client player = Client::player(server, table, 0, shot.submit().seq());
  EXPECT_EQ(player.updates.size(), 1);
  player.send(shot);
  EXPECT_EQ(player.answer().accepted().request_id(), "one shot");
  EXPECT_EQ(player.updates.size(), 1);
  EXPECT_EQ(spectator.sync().seq(), watched + 1);
}

TEST(Orders, CatchUpBringsExactlyWhatWasMissed) {
  Server server({"--no-rate-limit", "--dice-seed", "7"});
  const Table table = server.start("tippecanoe");
  auto players = seat_all(server, table);
  const std::uint32_t left_at = players[1].seq();
  play_on(players, 12);

  const Client back = Client::player(server, table, 1, left_at);
  ASSERT_EQ(back.updates.size(), players[1].updates.size() - 1);
  for (std::size_t i = 0; i < back.updates.size(); ++i) EXPECT_THAT(back.updates[i], SameAs(players[1].updates[i + 1]));
  EXPECT_TRUE(Client::player(server, table, 1, players[1].seq()).updates.empty());

  const Client from_start = Client::player(server, table, 1, 0);
  EXPECT_EQ(from_start.updates.front().seq(), 1);
  EXPECT_THAT(from_start.view, SameAs(players[1].view));

  const Client from_future = Client::player(server, table, 1, 100'000);
  ASSERT_EQ(from_future.updates.size(), 1);
  EXPECT_THAT(from_future.view, SameAs(players[1].view));
}

TEST(Orders, ABadOrderIsRefusedWithItsCauseAndChangesNothing) {
  Server server;
  const Table table = server.start("tippecanoe");
  auto players = seat_all(server, table);
  Client spectator = Client::spectator(server, table);
  const api::View before = players[0].view;
  const std::uint32_t seq = players[0].seq();

  EXPECT_EQ(players[1].submit(R"({"endPhase": {}})"), "illegal");
  EXPECT_THAT(players[1].refusal().rule(), testing::StartsWith("H"));
  EXPECT_FALSE(players[1].refusal().message().empty());
  EXPECT_EQ(players[0].submit(R"({"hex": {"fire": {"unit": 4000000000, "target": 1}}})"), "illegal");
  EXPECT_EQ(players[0].submit(R"({"tabletop": {}})"), "illegal");
  EXPECT_EQ(players[0].submit("{}"), "bad_request");
  EXPECT_EQ(players[0].submit(players[0].suggest().front(), "", seq + 1), "bad_request");
  EXPECT_EQ(players[0].submit(players[0].suggest().front(), std::string(65, 'x')), "bad_request");
  EXPECT_EQ(spectator.submit(R"({"resign": {}})"), "forbidden");

  const Client again = Client::player(server, table, 0);
  EXPECT_EQ(again.seq(), seq);
  EXPECT_THAT(again.view, SameAs(before));
}

TEST(Stopping, SigtermClosesSocketsWithAReasonAndClientsResume) {
  Server server;
  const Table table = server.start("tippecanoe");
  auto players = seat_all(server, table);
  play_on(players, 2);
  EXPECT_EQ(server.program->stop(SIGTERM), 0) << server.program->errors();
  EXPECT_EQ(players[0].read_to_close(), "1012 The server is restarting.");
  server.launch();
  EXPECT_THAT(Client::player(server, table, 0).view, SameAs(players[0].view));
}

}  // namespace
}  // namespace bivouac::test
