#include <fmt/format.h>

#include <array>

#include "server/match/reports/record.hpp"
#include "tests/rig/consequences.hpp"
#include "tests/tournaments/event.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Rulings, OneEndsTheMatchAndACorrectionChangesOnlyTheStandings) {
  World world;
  Event event(world, {"Ann", "Bob"});
  event.start();
  for (const auto& game : event.games()) event.seat_both(game);
  EXPECT_EQ(event.rule(1, "DRAW").as<api::Tournament>().log().rbegin()->note(), "As agreed");
  EXPECT_EQ(event.match(event.games()[0]).outcome().reason(), "adjudication");
  EXPECT_EQ(event.rule(2, "DRAW").as<api::Tournament>().stage(), api::TOURNAMENT_STAGE_FINISHED);
  EXPECT_THAT(event.table(), ElementsAre("1 Ann 1", "1 Bob 1"));

  const std::string first = event.name(event.games()[0].first());
  EXPECT_EQ(event.rule(1, "FIRST_WINS").verdict(), "ok");
  EXPECT_EQ(event.table()[0], "1 " + first + " 1.5");
  EXPECT_EQ(event.match(event.games()[0]).outcome().winner(), "");
  EXPECT_THAT(event.log().back(), HasSubstr("Uma corrected game 1 of " + first));
  EXPECT_EQ(event.rule(3, "DRAW").verdict(), "404 not_found");
  EXPECT_EQ(event.rule(1, "UNSPECIFIED").verdict(), "400 bad_request");
}

TEST(Rulings, AnUmpiresVerdictAtTheTableCountsAndAVoidGameNeedsARuling) {
  World world;
  Event event(world, {"Ann", "Bob"});
  event.start();
  const auto give = [&](const std::string& first, const std::string& verdict) {
    return world.post("/matches/" + event.game_of(first).match() + "/umpire/verdict", verdict, event.club.umpire);
  };
  ASSERT_EQ(give("Ann", R"({"verdict": "VERDICT_WIN", "winner": "american"})").verdict(), "ok");
  ASSERT_EQ(give("Bob", R"({"verdict": "VERDICT_VOID"})").verdict(), "ok");
  world.pass(2 * round_length);
  EXPECT_EQ(result_of(event.game_of("Ann")), "SECOND_WINS RULING");
  EXPECT_EQ(result_of(event.game_of("Bob")), "needs a ruling");
}

TEST(Rulings, AnOrganiserMayOnlyConcedeAGameOfTheirOwn) {
  World world;
  Event event(world, {"Ann"});
  event.post("/entries");
  event.start();
  const int game = event.name(event.games()[0].first()) == "Uma" ? 1 : 2;
  for (const char* result : {"FIRST_WINS", "DRAW", "BOTH_LOSE"}) {
    EXPECT_EQ(event.rule(game, result).verdict(), "403 forbidden");
  }
  EXPECT_EQ(event.rule(game, "SECOND_WINS").verdict(), "ok");
  EXPECT_EQ(event.rule(game, "DRAW", "Olive").verdict(), "ok");
}

TEST(Rulings, HoweverATournamentEndsAMatchItsRecordVerifies) {
  const std::vector<std::function<void(World&, Event&)>> endings{
      [](World&, Event& event) { event.post("/withdrawals", "{}", "Bob"); },
      [](World&, Event& event) {
        event.rule(1, "BOTH_LOSE");
        event.rule(2, "BOTH_LOSE");
      },
      [](World&, Event& event) {
        event.rule(1, "DRAW");
        event.rule(2, "DRAW");
      },
      [](World& world, Event& event) {
        event.rule(1, "FIRST_WINS");
        world.pass(round_length);
      },
  };
  for (const auto& end : endings) {
    World world;
    Event event(world, {"Ann", "Bob"});
    event.start();
    event.seat_both(event.games()[0]);
    event.sit(event.games()[1], "Ann");
    end(world, event);
    for (const auto& game : event.games()) {
      const auto record = world.get("/matches/" + game.match() + "/record").as<api::Record>();
      const auto verified = verify_record(record, world.catalog);
      EXPECT_TRUE(verified.has_value()) << result_of(game) << ": " << verified.error();
    }
  }
}

TEST(Organising, CallingOffClosesOnlyTheGamesThatHaveNotStarted) {
  World world;
  Event event(world, {"Ann", "Bob"});
  event.start();
  event.seat_both(event.game_of("Ann"));
  EXPECT_THAT(foretold(world, event.route("/cancellation"), "", event.club.umpire),
              ElementsAre("Winter Cup will be called off for good, and have no winner.",
                          "1 game will be closed before the start.", "1 game in play will go on."));
  EXPECT_EQ(world.call("DELETE", event.route(), "", event.club.umpire).verdict(), "ok");
  world.pass(2 * round_length);
  EXPECT_EQ(event.shown().stage(), api::TOURNAMENT_STAGE_CALLED_OFF);
  EXPECT_EQ(event.match(event.game_of("Ann")).stage(), api::STAGE_PLAYING);
  EXPECT_EQ(event.match(event.game_of("Bob")).outcome().reason(), "abandoned");
  for (const auto& game : event.games()) EXPECT_EQ(result_of(game), "open");
  EXPECT_EQ(event.rule(1, "DRAW").verdict(), "409 conflict");
}

TEST(Organising, SettingsChangeUntilTheStartAndBadOnesNameTheirFault) {
  World world;
  Event event(world, {"Ann", "Bob"});
  const std::string swiss = R"("format": "TOURNAMENT_FORMAT_SWISS", "rounds": )";
  const std::vector<std::pair<std::string, std::string>> bad{
      {tournament_request(R"("rounds": 1)"), "format"},
      {tournament_request(swiss + "0"), "1 to 30 rounds"},
      {tournament_request(swiss + "31"), "1 to 30 rounds"},
      {tournament_request(swiss + R"(3, "byePoints": 3)"), "bye"},
      {tournament_request(round_robin + R"(, "startsAt": "1000")"), "future"},
      {tournament_request(round_robin + R"(, "startsAt": "9000000000000000000")"), "within a year"},
      {tournament_request(round_robin + R"(, "options": {"dragons": true})"), "dragons"},
      {tournament_request(round_robin, " "), "name"},
      {tournament_request(round_robin, std::string(61, 'x')), "60"},
      {R"({"name": "A", "scenario": "waterloo", )" + round_robin + "}", "scenario"},
      {R"({"name": "A", "scenario": "tippecanoe", "roundSeconds": 9, )" + round_robin + "}", "10 seconds"},
  };
  for (const auto& [request, fault] : bad) {
    const Answer answer = event.post("", request);
    EXPECT_EQ(answer.status / 100, 4) << request;
    EXPECT_THAT(answer.body, HasSubstr(fault));
  }
  const std::string longest = tournament_request(swiss + "30", std::string(60, 'x'));
  EXPECT_EQ(event.post("", longest).as<api::Tournament>().settings().bye_points(), 2);
  event.start();
  EXPECT_EQ(event.post("", longest).verdict(), "409 conflict");
  for (const std::string round : {"0", "-1", "x", "1x", "3", "99999999999"}) {
    EXPECT_EQ(event.post("/rounds/" + round).verdict(), "404 not_found") << round;
  }
}

TEST(Organising, EveryRouteChecksWhoAsks) {
  for (const bool is_private : {false, true}) {
    World world;
    Event event(world, {"Ann", "Bob", "Cat"}, own_pairings, is_private ? R"("private": true)" : "");
    event.club.act("ban", "Cat");
    world.settle();
    const std::string before = event.shown().DebugString();
    const std::vector<std::string> outsiders{world.guest(), account(world, "Zed"), event.club["Cat"]};
    const std::string shut_out = is_private ? "404 not_found" : "403 forbidden";
    const std::string named = R"({"name": "Bob"})";
    const std::vector<std::array<std::string, 3>> for_organisers{
        {"POST", event.club.route("/tournaments"), tournament_request(round_robin)},
        {"POST", event.route(), tournament_request(round_robin)},
        {"DELETE", event.route(), ""},
        {"POST", event.route("/finish"), ""},
        {"POST", event.route("/entries"), named},
        {"POST", event.route("/withdrawals"), named},
        {"POST", event.route("/rounds/1"), ""},
        {"POST", event.route("/rounds/1/pairings"), ""},
        {"POST", event.route("/rounds/1/start"), ""},
        {"POST", event.route("/rulings"), ""},
    };
    for (const auto& [method, route, body] : for_organisers) {
      SCOPED_TRACE(route);
      EXPECT_EQ(world.call(method, route, body, "").verdict(), "401 unauthorized");
      EXPECT_EQ(world.call(method, route, body, event.club["Ann"]).verdict(), "403 forbidden");
      for (const auto& token : outsiders) EXPECT_EQ(world.call(method, route, body, token).verdict(), shut_out);
    }
    for (const auto& token : outsiders) EXPECT_EQ(world.post(event.route("/entries"), "", token).verdict(), shut_out);
    for (const std::string& route :
         {event.club.route("/tournaments"), event.route(), event.route("/standings.csv"), event.route("/games.csv")}) {
      EXPECT_EQ(world.get(route, event.club["Ann"]).verdict(), "ok");
      EXPECT_EQ(world.get(route).verdict(), is_private ? shut_out : "ok");
      for (const auto& token : outsiders) EXPECT_EQ(world.get(route, token).verdict(), is_private ? shut_out : "ok");
    }
    EXPECT_EQ(event.shown().DebugString(), before);
    EXPECT_THAT(event.post("/entries", R"({"name": "Zed"})").message(), HasSubstr("not a member"));
  }
}

TEST(Organising, APrivateClubsTournamentGamesArePrivateToo) {
  World world;
  Event event(world, {"Ann", "Bob"}, round_robin, R"("private": true)");
  event.start();
  event.seat_both(event.game_of("Ann"));
  EXPECT_NE(world.get("/matches/" + event.game_of("Ann").match()).verdict(), "ok");
  EXPECT_THAT(world.get("/matches").as<api::MatchList>().matches(), IsEmpty());
}

TEST(Organising, AHiddenOrderChangesNothingThatATournamentShows) {
  World world;
  Event event(world, {"Ann", "Bob"});
  event.post("", R"({"name": "Night", "scenario": "stoney-creek", )" + round_robin + "}");
  event.start();
  const auto game = event.game_of("Ann");
  event.seat_both(game);
  auto players = seat_all(world, {event.match(game), {event.club["Ann"], event.club["Bob"]}});
  for (Client& player : players) player.sync().submit(player.suggest().front());
  const std::string before = event.shown().DebugString();
  world.pass(1min);
  ASSERT_EQ(players[0].submit(step_back(players[0].sync().view, 1)), "accepted");
  EXPECT_EQ(event.shown().DebugString(), before);
}

TEST(TournamentLimits, AUserMakesTenAtOnceAndAClubHasTwentyUnfinishedListedInPages) {
  World world({.bot_pace_ms = 0});
  TestClub club(world, {});
  const auto make = [&](const std::string& token) {
    return world.post(club.route("/tournaments"), tournament_request(round_robin), token);
  };
  std::string last;
  for (const std::string& token : {club.owner, club.umpire}) {
    for (int made = 0; made < 10; ++made) last = make(token).as<api::Tournament>().id();
    EXPECT_THAT(make(token).message(), HasSubstr("new tournaments"));
  }
  world.pass(2h);
  EXPECT_THAT(make(club.owner).message(), HasSubstr("20 unfinished"));
  world.call("DELETE", "/tournaments/" + last, "", club.owner);
  EXPECT_EQ(make(club.owner).verdict(), "ok");

  const auto page = world.get(club.route("/tournaments")).as<api::TournamentList>();
  EXPECT_EQ(page.tournaments_size(), 20);
  EXPECT_EQ(page.tournaments(1).id(), last);
  const auto rest = world.get(club.route("/tournaments?before=" + page.next())).as<api::TournamentList>();
  EXPECT_EQ(rest.tournaments_size(), 1);
  EXPECT_EQ(rest.next(), "");
  EXPECT_EQ(world.get(club.route("/tournaments?before=x")).verdict(), "400 bad_request");
}

TEST(TournamentLimits, AUserMakesTwoHundredChangesAtOnce) {
  World world({.bot_pace_ms = 0});
  Event event(world, {});
  for (int made = 0; made < 200; ++made) ASSERT_EQ(event.post("/entries").verdict(), "ok");
  EXPECT_EQ(event.post("/entries").verdict(), "429 rate_limited");
}

TEST(TournamentLimits, ARoundRobinTakes24AndASwiss64WhoseRoundMakes64Matches) {
  World world;
  Event event(world, {});
  for (int player = 1; player <= 65; ++player) {
    const std::string name = fmt::format("Player {}", player);
    event.club.add(name);
    if (player == 25) {
      EXPECT_THAT(event.post("/entries", "{}", name).message(), HasSubstr("at most 24"));
      event.post("", tournament_request(R"("format": "TOURNAMENT_FORMAT_SWISS", "rounds": 6)"));
    }
    EXPECT_EQ(event.post("/entries", "{}", name).verdict(), player <= 64 ? "ok" : "409 conflict");
  }
  EXPECT_EQ(event.post("", tournament_request(round_robin)).verdict(), "409 conflict");
  event.start();
  EXPECT_EQ(event.games().size(), 64);
  for (const auto& game : event.games()) EXPECT_NE(game.match(), "");
}

}  // namespace
}  // namespace bivouac::test
