// Invites, joining, private matches and rematches.
#include <fmt/format.h>

#include "tests/rig/client.hpp"
#include "tests/rig/world.hpp"

namespace bivouac::test {
namespace {

using testing::ElementsAre;

std::string join_refusal(World& world, const std::string& match, const std::string& fields) {
  return Client(world).ask(fmt::format(R"({{"join": {{"match": "{}", {}}}}})", match, fields)).refused().code();
}

TEST(Seats, AnInviteSeatsOnePersonWhoMayRepeatTheCall) {
  World world;
  const Table table = world.create("tippecanoe");
  const std::string friend_token = world.guest("Bob");
  EXPECT_EQ(world.sit(table, 1, friend_token).verdict(), "ok");
  EXPECT_EQ(world.sit(table, 1, friend_token).verdict(), "ok");
  EXPECT_EQ(world.sit(table, 1, table.tokens[0]).verdict(), "409 conflict");
  EXPECT_EQ(world.sit(table, 1, table.tokens[0], R"("bot": "random")").verdict(), "409 conflict");
  EXPECT_EQ(join_refusal(world, table.id(), fmt::format(R"("side": "american", "token": "{}")", table.tokens[0])),
            "forbidden");
}

TEST(Seats, AWrongInviteOrNonceSeatsNobody) {
  World world;
  const Table table = world.create("tippecanoe");
  EXPECT_EQ(world.post(table.route("/seats"), R"({"invite": "guess"})", table.tokens[0]).verdict(), "403 forbidden");
  EXPECT_EQ(world.post(table.route("/seats"), "{}", table.tokens[0]).verdict(), "400 bad_request");
  EXPECT_EQ(world.sit(table, 0, "").verdict(), "401 unauthorized");
  EXPECT_EQ(world.sit(table, 0, table.tokens[0], R"("bot": "genius")").verdict(), "400 bad_request");
  EXPECT_EQ(world.sit(table, 0, table.tokens[0], fmt::format(R"("nonce": "{:x<129}")", "")).verdict(), "413 too_large");
  EXPECT_FALSE(world.get(table.route()).as<api::MatchInfo>().seats(0).taken());
  EXPECT_EQ(world.sit(table, 0, table.tokens[0], fmt::format(R"("nonce": "{:x<128}")", "")).verdict(), "ok");
}

TEST(Seats, OnlyTheCreatorIsShownTheInvites) {
  World world;
  const Table table = world.create("tippecanoe");
  const std::string invite = table.info.seats(1).invite();
  const std::string other = world.guest();
  EXPECT_TRUE(world.get(table.route(), table.tokens[0]).body.contains(invite));
  EXPECT_FALSE(world.get(table.route()).body.contains(invite));
  EXPECT_FALSE(world.sit(table, 0, other).body.contains(invite));
  EXPECT_FALSE(world.get("/me/matches", other).body.contains(invite));
  EXPECT_FALSE(Client::spectator(world, table, other).bytes.contains(invite));
}

TEST(Seats, BeforeTheStartThereIsAViewButNobodyIsAwaited) {
  World world;
  Table table = world.create("tippecanoe");
  world.sit(table, 0, table.tokens[0]);
  Client early = Client::player(world, table, 0);
  EXPECT_TRUE(early.view.has_hex());
  EXPECT_TRUE(early.updates.back().awaited().empty());
  EXPECT_TRUE(early.suggest().empty());
  EXPECT_EQ(early.submit(R"({"endPhase": {}})"), "conflict");

  world.sit(table, 1, world.guest("Bob"));
  EXPECT_THAT(early.sync().updates.back().awaited(), ElementsAre("first-nations"));
  EXPECT_EQ(early.match.seats(1).name(), "Bob");
  EXPECT_THAT(early.view, SameAs(Client::player(world, table, 0).view));
}

TEST(Seats, AWrongJoinIsRefusedAndASocketJoinsOnce) {
  World world;
  const Table table = world.start("tippecanoe");
  EXPECT_EQ(join_refusal(world, "nothing", R"("side": "")"), "not_found");
  EXPECT_EQ(join_refusal(world, table.id(), R"("side": "american")"), "unauthorized");
  EXPECT_EQ(join_refusal(world, table.id(), R"("side": "american", "token": "wrong")"), "unauthorized");
  EXPECT_EQ(join_refusal(world, table.id(), fmt::format(R"("side": "truth", "token": "{}")", table.tokens[0])),
            "bad_request");
  Client spectator = Client::spectator(world, table);
  EXPECT_EQ(spectator.ask(fmt::format(R"({{"join": {{"match": "{}"}}}})", table.id())).refused().code(), "conflict");
}

TEST(Seats, APrivateMatchIsClosedToOutsiders) {
  World world;
  const Table table = world.start("picket-line", R"("private": true)");
  const std::string stranger = world.guest();
  EXPECT_EQ(world.get("/matches").as<api::MatchList>().matches_size(), 0);
  EXPECT_EQ(join_refusal(world, table.id(), fmt::format(R"("token": "{}")", stranger)), "forbidden");
  const std::string used_invite = fmt::format(R"({{"invite": "{}"}})", table.info.seats(1).invite());
  EXPECT_EQ(world.post(table.route("/invitation"), used_invite, stranger).verdict(), "403 forbidden");
  ASSERT_EQ(Client::player(world, table, 0).submit(R"({"resign": {}})"), "accepted");
  for (const char* route : {"", "/view", "/record"}) {
    EXPECT_EQ(world.get(table.route(route), stranger).verdict(), "403 forbidden");
    EXPECT_EQ(world.get(table.route(route), table.tokens[1]).verdict(), "ok");
  }
}

TEST(Seats, AMatchIsCalledOffOnlyBeforeItStartsAndNotByAStranger) {
  World world;
  const Table table = world.create("tippecanoe");
  EXPECT_EQ(world.call("DELETE", table.route(), "", world.guest()).verdict(), "403 forbidden");
  EXPECT_EQ(world.call("DELETE", table.route(), "", table.tokens[0]).as<api::MatchInfo>().outcome().reason(),
            "abandoned");
  EXPECT_EQ(world.sit(table, 1, world.guest()).verdict(), "409 conflict");
  const Table started = world.start("tippecanoe");
  EXPECT_EQ(world.call("DELETE", started.route(), "", started.tokens[0]).verdict(), "409 conflict");
}

TEST(Seats, ARematchSwapsSidesAndKeepsTheOptions) {
  World world;
  const Table table = world.start("tippecanoe", R"("options": {"four_phases": true})");
  EXPECT_EQ(world.post(table.route("/rematch"), "{}", table.tokens[0]).verdict(), "409 conflict");
  auto players = seat_all(world, table);
  players[1].submit(R"({"resign": {}})");
  EXPECT_EQ(world.post(table.route("/rematch"), "{}", world.guest()).verdict(), "403 forbidden");

  const auto offered = world.post(table.route("/rematch"), "{}", table.tokens[0]).as<api::MatchInfo>();
  EXPECT_EQ(offered.stage(), api::STAGE_SEATING);
  EXPECT_EQ(players[1].sync().match.rematch(), offered.id());
  const auto again = world.post(table.route("/rematch"), "{}", table.tokens[1]).as<api::MatchInfo>();
  EXPECT_EQ(again.id(), offered.id());
  EXPECT_EQ(again.stage(), api::STAGE_PLAYING);
  EXPECT_EQ(again.seats(0).name(), "Bob");
  EXPECT_EQ(again.seats(1).name(), "Ann");
  EXPECT_TRUE(again.options().fields().at("four_phases").bool_value());
  EXPECT_NE(again.dice_hash(), table.info.dice_hash());
}

}  // namespace
}  // namespace bivouac::test
