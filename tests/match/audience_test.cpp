// Presence, chat, broadcasts and the lobby.
#include <fmt/format.h>

#include "tests/rig/client.hpp"
#include "tests/rig/world.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;

std::string chat_frame(const std::string& text) { return fmt::format(R"({{"chat": {{"text": "{}"}}}})", text); }

std::set<std::string> said_to(Client& client) {
  std::set<std::string> lines;
  for (const auto& line : client.sync().chat) lines.insert(line.name() + ": " + line.text());
  return lines;
}

// The truth's updates, from the record of the finished match.
std::vector<api::Update> truth_of(World& world, const Table& table) {
  std::vector<api::Update> truth;
  const auto record = world.get(table.route("/record")).as<api::Record>();
  for (const auto& step : record.steps()) {
    for (const auto& told : step.told()) {
      if (told.viewer() == "truth") truth.push_back(told.update());
    }
  }
  return truth;
}

TEST(Presence, ShowsWhoIsConnectedAndWhenTheTurnBegan) {
  World world;
  const Table table = world.start("picket-line");
  const Millis started = world.now();
  world.pass(30s);
  Client ann = Client::player(world, table, 0);
  EXPECT_THAT(ann.presence.connected(), testing::ElementsAre("blue"));
  EXPECT_EQ(ann.presence.turn_started_at(), started.count());
  {
    const Client bob = Client::player(world, table, 1);
    const Client watcher = Client::spectator(world, table);
    EXPECT_THAT(ann.sync().presence.connected(), testing::ElementsAre("blue", "red"));
    EXPECT_EQ(ann.presence.watchers(), 1);
  }
  world.settle();
  EXPECT_THAT(ann.sync().presence.connected(), testing::ElementsAre("blue"));
  EXPECT_EQ(ann.presence.watchers(), 0);
  ann.submit(R"({"hex": {"endTurn": {}}})");
  EXPECT_EQ(ann.presence.turn_started_at(), world.now().count());
}

TEST(Presence, ACrowdIsAnnouncedTogether) {
  World world;
  const Table table = world.start("picket-line");
  Client ann = Client::player(world, table, 0);
  std::vector<Client> crowd;
  crowd.reserve(100);
  while (crowd.size() < 100) crowd.push_back(Client::spectator(world, table));
  world.pass(5s);
  EXPECT_EQ(ann.sync().presence.watchers(), 100);
  EXPECT_LT(ann.frames.size(), 50);
}

TEST(Chat, PlayersReadTheSpectatorsOnlyOnceTheMatchHasEnded) {
  World world;
  const Table table = world.start("picket-line");
  auto players = seat_all(world, table);
  Client cat = Client::spectator(world, table, world.guest("Cat"));
  players[0].send(chat_frame("<img src=x onerror=alert(1)>'; --"));
  cat.send(chat_frame("Mind the flank"));
  world.settle();
  const std::set<std::string> anns{"Ann: <img src=x onerror=alert(1)>'; --"};
  const std::set<std::string> both{*anns.begin(), "Cat: Mind the flank"};
  EXPECT_EQ(said_to(cat), both);
  EXPECT_EQ(said_to(players[1]), anns);

  world.crash_and_restart();
  Client bob = Client::player(world, table, 1);
  Client bob_watching = Client::spectator(world, table, table.tokens[1]);
  EXPECT_EQ(said_to(bob), anns);
  EXPECT_EQ(said_to(bob_watching), anns);
  bob.submit(R"({"resign": {}})");
  world.settle();
  EXPECT_EQ(said_to(bob), both);
}

TEST(Chat, NeedsANameAndOneLineOfLimitedLength) {
  World world;
  const Table table = world.start("picket-line");
  EXPECT_EQ(Client::spectator(world, table).ask(chat_frame("Hello")).refused().code(), "unauthorized");
  Client ann = Client::player(world, table, 0);
  std::string longest;
  for (int i = 0; i < 500; ++i) longest += "é";
  EXPECT_EQ(ann.ask(chat_frame(longest + "e")).refused().code(), "too_large");
  for (const char* wrong : {"  ", "one\\ntwo", "\\u202egnirts"})
    EXPECT_EQ(ann.ask(chat_frame(wrong)).refused().code(), "bad_request");
  ann.send(chat_frame(longest));
  EXPECT_THAT(said_to(ann), testing::ElementsAre("Ann: " + longest));
}

TEST(Broadcast, ALiveOneGivesSpectatorsTheTruthButNotItsOwnPlayers) {
  World world;
  const Table table = world.start("stoney-creek", R"("broadcast": {})");
  const std::string invite = fmt::format(R"({{"invite": "{}"}})", table.info.seats(1).invite());
  EXPECT_TRUE(world.post(table.route("/invitation"), invite).as<api::Invitation>().match().has_broadcast());
  Client spectator = Client::spectator(world, table, "", 0);
  auto players = seat_all(world, table);
  play_on(players, 2);
  EXPECT_GT(spectator.sync().view.tabletop().units_size(), players[0].view.tabletop().units_size());
  EXPECT_EQ(Client::spectator(world, table, table.tokens[1]).view.tabletop().units_size(), 0);
  EXPECT_EQ(world.get(table.route("/view")).as<api::View>().tabletop().units_size(), 0);
  players[0].submit(R"({"resign": {}})");
  EXPECT_EQ(spectator.sync().updates.size(), truth_of(world, table).size());
}

TEST(Broadcast, ALateOneStaysThatManyTurnsBehindUntilTheEnd) {
  World world({.no_rate_limit = true, .dice_seed = 1});
  const Table table = world.start("stoney-creek", R"("broadcast": {"delayTurns": 2})");
  Client spectator = Client::spectator(world, table);
  auto players = seat_all(world, table);
  EXPECT_EQ(spectator.match.broadcast_starts_in_turn(), 3);
  EXPECT_EQ(spectator.view.prompt(), "This broadcast is 2 turns late. It starts when the players begin turn 3.");
  EXPECT_THAT(Client::spectator(world, table, "", 0).view, SameAs(spectator.view));
  const auto turn = [](const Client& client) { return static_cast<int>(client.view.tabletop().situation().turn()); };
  while (turn(players[0]) < 5) {
    ASSERT_EQ(play_on(players, 1, players[0].seq()), 1);
    world.settle();
    EXPECT_EQ(turn(spectator.sync()), std::max(0, turn(players[0]) - 2));
  }
  const Client newcomer = Client::spectator(world, table);
  EXPECT_EQ(newcomer.seq(), spectator.seq());
  EXPECT_THAT(newcomer.view, SameAs(spectator.view));
  EXPECT_EQ(Client::spectator(world, table, "", 0).seq(), spectator.seq());
  EXPECT_EQ(Client::spectator(world, table, "", spectator.seq() + 1).seq(), spectator.seq());

  players[0].submit(R"({"resign": {}})");
  world.settle();
  EXPECT_TRUE(spectator.sync().ended());
  EXPECT_EQ(spectator.updates.size(), truth_of(world, table).size());
}

TEST(Lobby, FollowsPublicMatchesAndTheReadersOwn) {
  World world;
  const Table own = world.create("picket-line", R"("private": true)");
  Client reader(world);
  reader.send(fmt::format(R"({{"watchLobby": {{"token": "{}"}}}})", own.tokens[0]));
  world.settle();
  EXPECT_EQ(reader.sync().lobby.mine().matches(0).id(), own.id());
  EXPECT_EQ(reader.lobby.live().matches_size(), 0);

  const Table other = world.start("picket-line");
  const Client watcher = Client::spectator(world, other);
  world.call("DELETE", own.route(), "", own.tokens[0]);
  world.pass(1s);
  ASSERT_EQ(reader.sync().lobby.live().matches_size(), 1);
  EXPECT_EQ(reader.lobby.live().matches(0).watchers(), 1);
  EXPECT_EQ(reader.lobby.mine().matches(0).stage(), api::STAGE_ENDED);

  Client::player(world, other, 0).submit(R"({"resign": {}})");
  world.pass(1s);
  EXPECT_EQ(reader.sync().lobby.live().matches_size(), 0);
}

TEST(Lobby, MyGamesHasTheUnfinishedFirstAndTheRestInPages) {
  World world;
  const Table oldest = world.create("picket-line");
  const std::string token = oldest.tokens[0];
  for (int i = 0; i < matches_a_page + 1; ++i) {
    const auto made = world.post("/matches", R"({"scenario": "picket-line"})", token).as<api::MatchInfo>();
    world.call("DELETE", "/matches/" + made.id(), "", token);
  }
  const auto first = world.get("/me/matches", token).as<api::MatchList>();
  EXPECT_EQ(first.matches(0).id(), oldest.id());
  EXPECT_EQ(first.matches_size(), 1 + matches_a_page);
  const auto second = world.get("/me/matches?before=" + first.next(), token).as<api::MatchList>();
  EXPECT_EQ(second.matches_size(), 1);
  EXPECT_EQ(second.next(), "");
  EXPECT_EQ(world.get("/me/matches?before=x", token).verdict(), "400 bad_request");
}

}  // namespace
}  // namespace bivouac::test
