#include <fmt/format.h>

#include "server/club/clubs/limits.hpp"
#include "tests/rig/client.hpp"
#include "tests/rig/clubs.hpp"
#include "tests/rig/world.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;

api::ClubBoard board_of(Host& host, const TestClub& club, const std::string& reader = "") {
  return host.get(club.route("/board"), reader).as<api::ClubBoard>();
}

std::vector<std::string> ids_in(const api::ClubGames& page) {
  std::vector<std::string> ids;
  for (const api::ClubGame& game : page.games()) ids.push_back(game.match().id());
  return ids;
}

void finish_turn(Client& player) {
  while (player.sync().awaited()) ASSERT_EQ(player.submit(R"({"endPhase": {}})"), "accepted");
}

TEST(ClubBoard, SaysWhoIsHoldingEachGameUpLongestFirst) {
  World world;
  TestClub club(world);
  const Table first = club.start("picket-line");
  world.pass(1min);
  const Table second = club.start("picket-line");
  const Millis started = world.now();
  EXPECT_THAT(ids_in(board_of(world, club).running()), testing::ElementsAre(first.id(), second.id()));

  world.pass(1min);
  auto players = seat_all(world, first);
  Client& mover = *whose_turn(players);
  const bool ann_moved = &mover == players.data();
  finish_turn(mover);
  const Millis moved = world.now();
  world.crash_and_restart(1h);

  const auto running = board_of(world, club, club["Ann"]).running();
  ASSERT_THAT(ids_in(running), testing::ElementsAre(second.id(), first.id()));
  EXPECT_EQ(running.games(0).held_up_by(0).since(), started.count());
  ASSERT_EQ(running.games(1).held_up_by_size(), 1);
  const auto& wait = running.games(1).held_up_by(0);
  EXPECT_EQ(wait.name(), ann_moved ? "Bob" : "Ann");
  EXPECT_EQ(wait.yours(), !ann_moved);
  EXPECT_EQ(wait.since(), moved.count());
}

TEST(ClubBoard, AHiddenOrderChangesNothingOnIt) {
  World world;
  TestClub club(world);
  const Table table = club.start("stoney-creek");
  auto players = seat_all(world, table);
  for (Client& player : players) ASSERT_EQ(player.sync().submit(player.suggest().front()), "accepted");
  const std::string before = world.get(club.route("/board"), club["Bob"]).body;
  world.pass(1min);
  ASSERT_EQ(players[0].submit(step_back(players[0].sync().view, 1)), "accepted");
  EXPECT_EQ(world.get(club.route("/board"), club["Bob"]).body, before);
}

TEST(ClubBoard, GivesTheDeadlineAndBlamesNobodyForAPause) {
  World world;
  TestClub club(world);
  const Table table = club.start("picket-line", {"Ann", "Bob"}, R"("clock": {"bankSeconds": 600})");
  const Millis started = world.now();
  world.pass(1min);
  EXPECT_EQ(board_of(world, club).running().games(0).held_up_by(0).deadline(), (started + 10min).count());

  ASSERT_EQ(world.post(table.route("/umpire/pause"), "{}", club.umpire).verdict(), "ok");
  world.pass(1min);
  const auto paused = board_of(world, club).running().games(0);
  EXPECT_TRUE(paused.paused());
  EXPECT_EQ(paused.held_up_by_size(), 0);
  ASSERT_EQ(world.post(table.route("/umpire/resume"), "{}", club.umpire).verdict(), "ok");
  EXPECT_EQ(board_of(world, club).running().games(0).held_up_by(0).since(), world.now().count());
}

TEST(ClubBoard, OffersOpenSeatsToMembersOnly) {
  World world;
  TestClub club(world);
  const Table table = club.create("picket-line", "Ann");
  ASSERT_EQ(world.sit(table, 0, club["Ann"]).verdict(), "ok");
  EXPECT_EQ(board_of(world, club, account(world, "Sam")).waiting().games(0).match().seats(1).invite(), "");
  const Table offered{board_of(world, club, club["Bob"]).waiting().games(0).match()};
  EXPECT_EQ(offered.info.seats(0).invite(), "");
  EXPECT_EQ(world.sit(offered, 1, club["Bob"]).as<api::MatchInfo>().stage(), api::STAGE_PLAYING);
  EXPECT_EQ(board_of(world, club).waiting().games_size(), 0);
}

TEST(ClubBoard, ShowsAPrivateMatchToItsPlayersAndTheUmpires) {
  World world;
  TestClub club(world, {"Ann", "Bob", "Cat"});
  club.start("picket-line", {"Ann", "Bob"}, R"("private": true)");
  for (const char* name : {"Bob", "Uma"}) EXPECT_EQ(board_of(world, club, club[name]).running().games_size(), 1);
  for (const std::string& token : {club["Cat"], std::string()})
    EXPECT_EQ(board_of(world, club, token).running().games_size(), 0);
}

TEST(ClubBoard, ListsResultsLatestFirstAndDropsWhatWasCalledOff) {
  World world;
  TestClub club(world);
  const std::vector tables{club.start("picket-line"), club.start("picket-line")};
  for (const Table& table : tables) {
    world.pass(1min);
    ASSERT_EQ(Client::player(world, table, 0).submit(R"({"resign": {}})"), "accepted");
  }
  const Millis ended = world.now();
  world.pass(1min);
  ASSERT_EQ(world.post(tables[0].route("/rematch"), "", club["Ann"]).verdict(), "ok");
  const Table rematch{board_of(world, club).waiting().games(0).match()};
  ASSERT_EQ(world.call("DELETE", rematch.route(), "", club["Ann"]).verdict(), "ok");
  const auto board = board_of(world, club);
  ASSERT_THAT(ids_in(board.finished()), testing::ElementsAre(tables[1].id(), tables[0].id()));
  EXPECT_EQ(board.finished().games(0).ended_at(), ended.count());
  EXPECT_EQ(board.waiting().games_size() + board.running().games_size(), 0);
}

TEST(ClubBoard, PagesMissNoGameThatBeganAtTheSameMoment) {
  World world;
  TestClub club(world);
  std::vector<std::string> made;
  for (int game = 0; game <= club_games_a_page; ++game) made.push_back(club.create("picket-line", "Ann").id());
  const auto first = board_of(world, club).waiting();
  const auto second = world.get(club.route("/games?stage=waiting&before=" + first.next())).as<api::ClubGames>();
  EXPECT_THAT(ids_in(second), testing::ElementsAre(made.back()));
  EXPECT_EQ(second.next(), "");
  made.pop_back();
  EXPECT_EQ(ids_in(first), made);
  for (const char* query : {"", "?stage=all", "?stage=waiting&before=1.x"}) {
    EXPECT_EQ(world.get(club.route("/games") + query).verdict(), "400 bad_request") << query;
  }
}

}  // namespace
}  // namespace bivouac::test
