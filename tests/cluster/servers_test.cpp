// Several servers on one database, on a simulated clock.
#include "tests/rig/witness.hpp"
#include "tests/rig/world.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::Property;

const std::string hand_over = R"({"hex": {"endTurn": {}}})";

class Servers : public testing::Test {
 protected:
  void lose_hints() {
    site->loses_hints = [] { return true; };
  }

  // Once all is quiet.
  Client& settled(Client& client) {
    east.settle();
    return client.sync();
  }

  const ServeSettings settings{.no_rate_limit = true, .dice_seed = 1, .bot_pace_ms = 700};
  std::shared_ptr<Site> site = std::make_shared<Site>();
  World east{settings, site};
  World west{settings, site};
  World north{settings, site};
};

TEST_F(Servers, TwoPlayersAndASpectatorMayEachBeOnADifferentOne) {
  const Table table = east.start("the-crossroads");
  std::array witnesses{Witness{&table, 0}, Witness{&table, 1}, Witness{&table}};
  witnesses[0].connect(east);
  witnesses[1].connect(west);
  witnesses[2].connect(north);
  SeededDice pick(1);
  const Millis began = east.now();
  while (!settled(*witnesses[2].client).ended()) {
    Client& player = *witnesses[witnesses[0].client->sync().awaited() ? 0 : 1].client;
    const auto orders = player.suggest();
    ASSERT_EQ(player.submit(orders.at(pick.below(orders.size()))), "accepted");
  }
  EXPECT_EQ(east.now(), began) << "nothing waited for a poll";
  const api::Record record = verified_record(west, table);
  for (Witness& witness : witnesses) {
    witness.client->sync();
    witness.take_note();
    witness.check_against(record);
  }
}

TEST_F(Servers, TheLoserOfARaceChecksItsOrderAgain) {
  const Table table = east.start("picket-line");
  Client here = Client::player(east, table, 0);
  Client there = Client::player(west, table, 0);
  lose_hints();
  EXPECT_EQ(here.submit(hand_over), "accepted");
  EXPECT_EQ(there.submit(hand_over), "stale");
  EXPECT_EQ(there.seq(), here.seq());
}

TEST_F(Servers, TheLoserOfARaceIsAcceptedIfItsOrderStillHolds) {
  const Table table = east.start("stoney-creek");
  Client british = Client::player(east, table, 0);
  Client americans = Client::player(west, table, 1);
  lose_hints();
  EXPECT_EQ(british.submit(british.suggest().front()), "accepted");
  EXPECT_EQ(americans.submit(americans.suggest().front()), "accepted");
  EXPECT_EQ(north.get(table.route()).as<api::MatchInfo>().turn(), 1);
}

TEST_F(Servers, ACommitWhoseAnswerWasLostIsSettledByItsRequestIdOnAnother) {
  const Table table = east.start("picket-line");
  Client here = Client::player(east, table, 0);
  Client there = Client::player(west, table, 0);
  east.settle();
  const auto order = from_json<api::Order>(hand_over);
  const std::uint32_t seq = here.seq();
  lose_hints();
  east.fault = [] { return Fault::answer_lost; };
  EXPECT_EQ(here.submit(order, "once"), "unavailable");
  east.crash();
  EXPECT_EQ(there.submit(order, "once", seq), "accepted");
  EXPECT_EQ(there.seq(), seq + 1);
}

TEST_F(Servers, ACopyIsBroughtUpToDateBeforeAnOrderIsRefusedOrAJoinAnswered) {
  const Table table = east.start("picket-line");
  Client blue = Client::player(east, table, 0);
  Client red = Client::player(west, table, 1);
  const Client keeps_it_loaded = Client::spectator(north, table);
  east.settle();
  lose_hints();
  blue.submit(hand_over);
  ASSERT_FALSE(settled(red).awaited());
  const Client latecomer = Client::player(north, table, 1);
  EXPECT_TRUE(latecomer.awaited());
  EXPECT_EQ(red.submit(from_json<api::Order>(hand_over), "", latecomer.seq()), "accepted");
}

TEST_F(Servers, ChatPresenceAndTheLobbyReachEveryOne) {
  Client reader(north);
  reader.send(R"({"watchLobby": {}})");
  const Table table = east.start("picket-line");
  Client blue = Client::player(east, table, 0);
  const Client watcher = Client::spectator(north, table);
  {
    Client red = Client::player(west, table, 1);
    red.send(R"({"chat": {"text": "Good luck"}})");
    red.send(R"({"chat": {"text": "Hold the ford", "sideOnly": true}})");
    EXPECT_THAT(settled(blue).chat, ElementsAre(Property(&api::Chat::Line::text, "Good luck")));
    EXPECT_THAT(blue.presence.connected(), ElementsAre("blue", "red"));
    EXPECT_EQ(blue.presence.watchers(), 1);
  }
  EXPECT_THAT(settled(blue).presence.connected(), ElementsAre("blue"));
  east.pass(1s);
  EXPECT_THAT(reader.sync().lobby.live().matches(), ElementsAre(Property(&api::MatchInfo::id, table.id())));
}

TEST_F(Servers, ThosePresentOnADeadServerAreSoonAbsent) {
  const Table table = east.start("picket-line");
  Client blue = Client::player(east, table, 0);
  const Client red = Client::player(west, table, 1);
  east.pass(10min);
  EXPECT_EQ(blue.sync().presence.connected_size(), 2);
  west.crash();
  east.pass(65s);
  EXPECT_THAT(blue.sync().presence.connected(), ElementsAre("blue"));
}

class ServersHearingOrNot : public Servers, public testing::WithParamInterface<bool> {
 protected:
  // Makes the change, and waits as long as its news may take.
  void spread(const std::function<void()>& change) {
    east.settle();
    if (GetParam()) lose_hints();
    change();
    east.pass(GetParam() ? poll_interval : 0s);
  }
};

INSTANTIATE_TEST_SUITE_P(, ServersHearingOrNot, testing::Bool(),
                         [](const auto& test) { return test.param ? "ByThePoll" : "AtOnce"; });

TEST_P(ServersHearingOrNot, UpdatesAndChatArrive) {
  const Table table = east.start("picket-line");
  Client blue = Client::player(east, table, 0);
  Client red = Client::player(west, table, 1);
  spread([&] {
    blue.send(R"({"chat": {"text": "Yours"}})");
    blue.submit(hand_over);
  });
  EXPECT_TRUE(red.sync().awaited());
  EXPECT_EQ(red.chat.size(), 1);
}

TEST_P(ServersHearingOrNot, ARevokedTokenLosesItsSockets) {
  Table table = east.start("picket-line");
  const std::string owner = table.tokens[0];
  table.tokens[0] = east.post("/sessions", east.post("/me/resume-link", "", owner).body).as<api::Session>().token();
  Client there = Client::player(west, table, 0);
  spread([&] { east.call("DELETE", "/me/resume-link", "", owner); });
  EXPECT_EQ(there.pipe->farewell(), "1008 unauthorized");
}

TEST_P(ServersHearingOrNot, ASeatsOldHolderIsToldNothingMore) {
  const Table table = east.start("picket-line");
  Client there = Client::player(west, table, 0);
  const std::uint32_t seq = there.seq();
  spread([&] {
    EXPECT_EQ(
        east.post(table.route("/substitutions"), R"({"seat": "blue", "bot": "regular"})", table.tokens[0]).verdict(),
        "ok");
  });
  EXPECT_THAT(there.pipe->farewell(), testing::StartsWith("1008"));
  there.read_to_close();
  EXPECT_EQ(there.seq(), seq);
}

TEST_F(Servers, APollThatFindsNothingCostsACommitForEachBatchOfMatches) {
  const Table first = east.start("picket-line");
  std::vector<Client> players;
  while (players.size() <= ClusterPoller::matches_a_batch) {
    const Table table{east.post("/matches", R"({"scenario": "picket-line"})", first.tokens[0]).as<api::MatchInfo>()};
    players.push_back(Client::spectator(east, table, first.tokens[0]));
  }
  east.settle();
  int commits = 0;
  east.fault = [&] {
    ++commits;
    return Fault::none;
  };
  east.pass(poll_interval);
  EXPECT_THAT(commits, testing::AllOf(testing::Ge(2), testing::Le(3)));
}

TEST_F(Servers, ABotGoesOnWhenItsServerDies) {
  const Table table = east.start_against("picket-line", "regular");
  Client::player(east, table, 0).submit(hand_over);
  east.crash();
  west.pass(2min);
  EXPECT_THAT(north.get("/me/matches", table.tokens[0]).as<api::MatchList>().matches(0).awaited(), ElementsAre("blue"));
}

TEST_F(Servers, ABotKeepsItsPaceHoweverManyOfThemHoldItsMatch) {
  const Table table = east.start_against("tippecanoe", "regular");
  Client watcher = Client::spectator(west, table);
  const Client other = Client::spectator(north, table);
  Client player = Client::player(east, table, 0);
  while (player.awaited()) ASSERT_EQ(player.submit(hand_over), "accepted");
  for (int order = 0; order < 12; ++order) {
    const std::uint32_t seq = settled(watcher).seq();
    east.pass(700ms);
    ASSERT_EQ(watcher.sync().seq(), seq + 1) << order;
  }
}

TEST_F(Servers, AFlagFallsOnceAndOnTimeThoughTheMatchsServerHasDied) {
  const Table table = east.start("picket-line", R"("clock": {"bankSeconds": 60})");
  east.settle();
  east.crash();
  const auto listed = [&] { return north.get("/me/matches", table.tokens[0]).as<api::MatchList>().matches(0); };
  west.pass(59s);
  EXPECT_EQ(listed().stage(), api::STAGE_PLAYING);
  west.pass(3s);
  EXPECT_EQ(listed().outcome().reason(), "time");
  EXPECT_EQ(verified_record(west, table).steps_size(), 3) << "made, started and ended";
}

TEST_F(Servers, NoClockIsChargedWhileTheDatabaseIsAway) {
  const Table table = east.start("picket-line", R"("clock": {"bankSeconds": 60})");
  Client blue = Client::player(east, table, 0);
  const Client red = Client::player(west, table, 1);
  east.pass(30s);
  for (World* server : site->servers) server->fault = [] { return Fault::commit_fails; };
  east.pass(10min);
  EXPECT_EQ(blue.submit(hand_over), "unavailable");
  for (World* server : site->servers) server->fault = [] { return Fault::none; };
  east.pass(10s);
  for (World* server : site->servers) {
    const auto frames = Client::spectator(*server, table).frames;
    const auto on_joining = std::ranges::find_if(frames, &api::ServerFrame::has_presence);
    const Millis left(on_joining->presence().clocks(0).remaining_ms());
    EXPECT_THAT(left, testing::AllOf(testing::Ge(20s), testing::Le(25s)));
  }
}

}  // namespace
}  // namespace bivouac::test
