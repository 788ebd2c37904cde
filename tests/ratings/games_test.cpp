#include <fmt/format.h>

#include "server/club/ratings/reports.hpp"
#include "tests/rig/client.hpp"
#include "tests/rig/clubs.hpp"
#include "tests/rig/consequences.hpp"
#include "tests/rig/world.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

void resign(World& world, const Table& table, int seat) {
  ASSERT_EQ(Client::player(world, table, seat).submit(R"({"resign": {}})"), "accepted");
}

std::vector<std::string> leaders(World& world, const std::string& query = "battle=picket-line") {
  world.pass(1s);
  const auto board = world.get("/ratings?" + query).as<api::Leaderboard>();
  std::vector<std::string> lines;
  for (const api::Rating& line : board.ratings()) {
    lines.push_back(fmt::format("{} {}~{} +{}={}-{}", line.name(), line.rating(), line.deviation(), line.wins(),
                                line.draws(), line.losses()));
  }
  return lines;
}

const auto after_anns_first_win = ElementsAre("Ann 1662~290 +1=0-0", "Bob 1338~290 +0=0-1");

class RatedGames : public testing::Test {
 protected:
  api::MatchRating rating_of(const Table& table) {
    world.pass(1s);
    return world.get(table.route("/rating")).as<api::MatchRating>();
  }

  void expect_unrated(const Table& table, const std::string& reason) {
    EXPECT_EQ(rating_of(table).reason(), reason);
    resign(world, table, 0);
    EXPECT_EQ(rating_of(table).reason(), reason);
    EXPECT_FALSE(rating_of(table).rated());
    EXPECT_THAT(leaders(world, "battle=" + table.info.scenario().id()), IsEmpty());
  }

  void pass_on(Table& table, int seat, const std::string& to) {
    const std::string request = fmt::format(R"({{"seat": "{}"}})", table.info.seats(seat).seat());
    const Table offered{world.post(table.route("/substitutions"), request, table.tokens[seat]).as<api::MatchInfo>()};
    ASSERT_EQ(world.sit(offered, seat, to).verdict(), "ok");
    table.tokens[seat] = to;
  }

  World world;
  TestClub club{world};
};

TEST_F(RatedGames, ChangeBothPlayersRatingsForThatBattleOnly) {
  const Table table = club.start("picket-line");
  EXPECT_TRUE(rating_of(table).rated());
  resign(world, table, 1);
  EXPECT_THAT(leaders(world), after_anns_first_win);
  EXPECT_THAT(leaders(world, "battle=tippecanoe"), IsEmpty());
  const auto rating = rating_of(table);
  ASSERT_EQ(rating.results_size(), 2);
  EXPECT_EQ(rating.results(1).name(), "Bob");
  EXPECT_EQ(rating.results(1).result(), "loss");
  EXPECT_EQ(rating.results(1).rating_before(), 1500);
  EXPECT_EQ(rating.results(1).rating_after(), 1338);
}

TEST_F(RatedGames, NeedNoClubAndAClubsLeaderboardHasItsMembersOnly) {
  const Table table{world.create("picket-line").info, {account(world, "Sam"), club["Bob"]}};
  for (const int seat : {0, 1}) ASSERT_EQ(world.sit(table, seat, table.tokens[seat]).verdict(), "ok");
  resign(world, table, 0);
  EXPECT_THAT(leaders(world), testing::SizeIs(2));
  EXPECT_THAT(leaders(world, "battle=picket-line&club=" + club.id), ElementsAre("Bob 1662~290 +1=0-0"));
}

TEST_F(RatedGames, ALossOnTimeCounts) {
  club.start("picket-line", {"Ann", "Bob"}, R"("clock": {"bankSeconds": 60})");
  world.pass(2min);
  EXPECT_THAT(leaders(world), ElementsAre(testing::EndsWith("+1=0-0"), testing::EndsWith("+0=0-1")));
}

TEST_F(RatedGames, ADrawCountsAndAVoidGameDoesNot) {
  const auto rule = [&](const char* verdict) {
    const Table table = club.start("picket-line");
    const std::string ruling = fmt::format(R"({{"verdict": "{}", "note": "So be it"}})", verdict);
    EXPECT_EQ(world.post(table.route("/umpire/verdict"), ruling, club.umpire).verdict(), "ok");
    return rating_of(table).reason();
  };
  EXPECT_EQ(rule("VERDICT_VOID"), "not_played");
  EXPECT_EQ(rule("VERDICT_DRAW"), "");
  EXPECT_THAT(leaders(world), ElementsAre("Ann 1500~290 +0=1-0", "Bob 1500~290 +0=1-0"));
}

TEST_F(RatedGames, NotWithABot) {
  const Table table = club.create("picket-line", "Ann");
  ASSERT_EQ(world.sit(table, 0, club["Ann"]).verdict(), "ok");
  ASSERT_EQ(world.sit(table, 1, club["Ann"], R"("bot": "random")").verdict(), "ok");
  expect_unrated(table, "bot");
}

TEST_F(RatedGames, NotWithFixedDice) {
  world.settings.dice_seed = 1;
  world.crash_and_restart();
  expect_unrated(club.start("picket-line"), "fixed_dice");
}

TEST_F(RatedGames, NotWithABroadcastHoweverLate) {
  for (const char* settings : {R"("broadcast": {})", R"("broadcast": {"delayTurns": 20})"}) {
    EXPECT_EQ(rating_of(club.create("picket-line", "Ann", settings)).reason(), "broadcast") << "before anybody sits";
    expect_unrated(club.start("picket-line", {"Ann", "Bob"}, settings), "broadcast");
  }
}

TEST_F(RatedGames, NotWithOnePersonOnBothSides) {
  expect_unrated(club.start("picket-line", {"Ann", "Ann"}), "one_person");
}

TEST_F(RatedGames, NotInTeams) {
  expect_unrated(club.start("tippecanoe", {"Ann", "Bob", "Uma"}, R"("teams": [{"side": "american", "players": 2}])"),
                 "team");
}

TEST_F(RatedGames, CountForThoseWhoBeganThemHoweverOftenASeatChangesHands) {
  Table table = club.start("picket-line");
  const std::string to_bot = fmt::format(R"({{"seat": "{}", "bot": "random"}})", table.info.seats(0).seat());
  EXPECT_THAT(foretold(world, table.route("/substitutions"), to_bot, club["Ann"]),
              ElementsAre("The random bot will take your seat at once.",
                          "The game will stay rated, and its result will count for Ann and Bob, who began it."));
  EXPECT_EQ(rating_of(table).summary(), "Rated.") << "asking changes nothing";
  for (const char* name : {"Cat", "Dan"}) pass_on(table, 1, club.add(name));
  ASSERT_EQ(world.post(table.route("/substitutions"), to_bot, club["Ann"]).verdict(), "ok");
  world.crash_and_restart();
  EXPECT_EQ(rating_of(table).summary(), "Rated for Ann and Bob, who began it.");
  const auto banning = [&](const char* name) {
    return foretold(world, club.route("/acts"), fmt::format(R"({{"act": "ban", "name": "{}"}})", name), club.owner);
  };
  EXPECT_EQ(banning("Ann").back(), "Ann's game in play will go on. A rated game stays rated.");
  EXPECT_EQ(banning("Dan").back(), "Dan's game in play will go on.");
  resign(world, table, 1);
  EXPECT_THAT(leaders(world), after_anns_first_win);
}

TEST_F(RatedGames, NotBecauseAnAccountTakesOverFromAGuest) {
  Table table{world.create("picket-line").info, {club["Ann"], world.guest()}};
  for (const int seat : {0, 1}) ASSERT_EQ(world.sit(table, seat, table.tokens[seat]).verdict(), "ok");
  pass_on(table, 1, club["Bob"]);
  expect_unrated(table, "substitute");
}

TEST_F(RatedGames, CountAgainstTheTrueStrengthOfAnAccountThatIsDeleted) {
  resign(world, club.start("picket-line"), 1);
  ASSERT_THAT(leaders(world), after_anns_first_win);
  club.start("picket-line");
  ASSERT_EQ(delete_account(world, club["Bob"]).verdict(), "ok");
  EXPECT_THAT(leaders(world), ElementsAre("Ann 1720~260 +2=0-0"));
}

TEST_F(RatedGames, NotWhenAGuestIsDeleted) {
  const Table table{world.create("picket-line").info, {club["Ann"], world.guest()}};
  for (const int seat : {0, 1}) ASSERT_EQ(world.sit(table, seat, table.tokens[seat]).verdict(), "ok");
  ASSERT_EQ(delete_account(world, table.tokens[1]).verdict(), "ok");
  EXPECT_EQ(rating_of(table).reason(), "guest");
  EXPECT_THAT(leaders(world), IsEmpty());
}

TEST_F(RatedGames, OneThatIsArchivedIsLostByTheSideThatLeftItUnlessItWasPaused) {
  const Table left = club.start("tippecanoe", {"Bob", "Ann"});
  const Table paused = club.start("tippecanoe");
  ASSERT_EQ(world.post(paused.route("/umpire/pause"), "{}", club.umpire).verdict(), "ok");
  // The first time, the server has been down, and so gives both games longer.
  world.crash_and_restart(std::chrono::days(61));
  world.pass(1s);
  world.crash_and_restart(std::chrono::days(7));
  EXPECT_THAT(leaders(world, "battle=tippecanoe"), after_anns_first_win);
  EXPECT_THAT(rating_of(left).summary(), testing::HasSubstr("left it unplayed"));
  EXPECT_EQ(rating_of(paused).reason(), "not_played");
}

TEST_F(RatedGames, NotWithAGuestEvenIfTheyMakeAnAccountAfterwards) {
  const Table table = world.start("picket-line");
  expect_unrated(table, "guest");
  account(world, "Sam", table.tokens[0]);
  account(world, "Tom", table.tokens[1]);
  EXPECT_EQ(rating_of(table).reason(), "guest");
}

TEST_F(RatedGames, NotIfAGuestSignsUpOrLogsInOnlyOnceItHasBegun) {
  for (const bool logs_in : {false, true}) {
    Table table{world.create("picket-line").info, {club["Bob"], world.guest()}};
    for (const int seat : {0, 1}) ASSERT_EQ(world.sit(table, seat, table.tokens[seat]).verdict(), "ok");
    const std::string request =
        fmt::format(R"({{"name": "{}", "password": "{}"}})", logs_in ? "Ann" : "Sam", usual_password);
    ASSERT_EQ(world.post(logs_in ? "/accounts/log-in" : "/accounts", request, table.tokens[1]).verdict(), "ok");
    expect_unrated(table, "guest");
  }
}

TEST_F(RatedGames, CountOnceWhicheverCommitFailsOrIsInDoubt) {
  int games = 0;
  for (const Fault fault : {Fault::commit_fails, Fault::answer_lost}) {
    for (int failing = 1; failing <= 6; ++failing, ++games) {
      const Table table = club.start("picket-line");
      Client bob = Client::player(world, table, 1);
      int commits = 0;
      world.fault = [&] { return ++commits == failing ? fault : Fault::none; };
      while (bob.submit(from_json<api::Order>(R"({"resign": {}})"), "last") != "accepted") world.pass(1s);
      world.pass(1ms);
      world.fault = [] { return Fault::none; };
      world.crash_and_restart();
      ASSERT_EQ(world.post(table.route("/rematch"), "", club["Bob"]).verdict(), "ok");
    }
  }
  world.pass(1min);
  EXPECT_THAT(leaders(world), ElementsAre(testing::EndsWith(fmt::format("+{}=0-0", games)),
                                          testing::EndsWith(fmt::format("+0=0-{}", games))));
}

TEST_F(RatedGames, APlayersPageHasTheirHistoryInPages) {
  for (int game = 0; game <= rated_games_a_page; ++game) resign(world, club.start("picket-line"), game % 2);
  world.pass(1s);
  const auto first = world.get("/player?name=ann").as<api::PlayerRatings>();
  ASSERT_EQ(first.history_size(), rated_games_a_page);
  EXPECT_EQ(first.name(), "Ann");
  EXPECT_FALSE(first.ratings(0).provisional());
  EXPECT_EQ(first.history(0).opponent(), "Bob");
  EXPECT_EQ(first.history(0).rating_after(), first.ratings(0).rating());
  EXPECT_EQ(first.history(0).rating_before(), first.history(1).rating_after());
  const auto second = world.get("/player?name=Ann&before=" + first.next()).as<api::PlayerRatings>();
  ASSERT_EQ(second.history_size(), 1);
  EXPECT_EQ(second.history(0).rating_before(), 1500);
  EXPECT_EQ(second.next(), "");

  world.crash_and_restart(std::chrono::years(2));
  EXPECT_TRUE(world.get("/player?name=Ann").as<api::PlayerRatings>().ratings(0).provisional());
  EXPECT_EQ(world.get("/player?name=Nobody").verdict(), "404 not_found");
}

TEST(RatedGamesOnTwoServers, CountOnceThoughTheServerThatEndedThemDies) {
  for (int steps = 0; steps < 12; ++steps) {
    SCOPED_TRACE(steps);
    const auto site = std::make_shared<Site>();
    World dying({.no_rate_limit = true}, site);
    World living({.no_rate_limit = true}, site);
    TestClub club(dying);
    resign(dying, club.start("picket-line"), 1);
    for (int step = 0; step < steps; ++step) dying.step();
    dying.crash();
    living.pass(30s);
    EXPECT_THAT(leaders(living), after_anns_first_win);
  }
}

}  // namespace
}  // namespace bivouac::test
