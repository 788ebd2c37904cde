// Leaving a tournament, and ending it early: what is foretold, and that it is what happens.
#include <fmt/format.h>

#include "bivouac/v1/ratings.pb.h"
#include "tests/rig/consequences.hpp"
#include "tests/tournaments/event.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Such as "win", latest first.
std::vector<std::string> rated_results_of(World& world, const std::string& name) {
  world.pass(1s);
  std::vector<std::string> results;
  const auto ratings = world.get("/player?name=" + name).as<api::PlayerRatings>();
  for (const api::RatedResult& game : ratings.history()) results.push_back(game.result());
  return results;
}

TEST(Withdrawals, ResultsStandAndOpenAndLaterGamesAreForfeited) {
  World world;
  Event event(world, {"Ann", "Bob", "Cat", "Dan"});
  event.start();
  const auto won = event.game_of("Ann");
  const std::string opponent = event.name(won.second());
  event.win(won, "Ann");
  event.seat_both(event.game_of(opponent));
  EXPECT_TRUE(event.post("/withdrawals", "{}", "Ann").as<api::Tournament>().entrants(0).withdrawn());
  EXPECT_EQ(result_of(event.game_of("Ann")), "FIRST_WINS PLAYED");
  EXPECT_EQ(result_of(event.game_of(opponent)), "FIRST_WINS WITHDRAWAL");
  EXPECT_EQ(event.match(event.game_of(opponent)).outcome().reason(), "adjudication");
  event.play_round();
  world.settle();
  EXPECT_EQ(result_of(event.game_of("Ann", 2)), "SECOND_WINS WITHDRAWAL");
  EXPECT_EQ(event.game_of("Ann", 2).match(), "");

  EXPECT_EQ(event.post("/entries", "{}", "Ann").verdict(), "403 forbidden");
  EXPECT_EQ(event.post("/entries", R"({"name": "Ann"})").verdict(), "ok");
  event.play_round();
  world.settle();
  EXPECT_EQ(result_of(event.game_of("Ann", 3)), "open");
  EXPECT_THAT(event.log(), ElementsAre("Uma started round 1.", "Ann withdrew.", "Uma let Ann back in."));
}

TEST(Withdrawals, ASwissPairsThoseWhoRemainAndLateEntries) {
  World world;
  Event event(world, {"Ann", "Bob", "Cat"}, R"("format": "TOURNAMENT_FORMAT_SWISS", "rounds": 2)" + by_hand);
  event.start();
  event.play_round();
  event.post("/withdrawals", R"({"name": "Cat"})");
  event.post("/entries", R"({"name": "Olive"})");
  event.post("/entries", R"({"name": "Uma"})");
  event.start(2);
  std::vector<std::string> paired;
  for (const auto& game : event.games()) paired.push_back(event.name(game.first()));
  EXPECT_THAT(paired, testing::UnorderedElementsAre("Ann", "Bob", "Olive", "Uma"));
}

TEST(Withdrawals, OneDoesWhatItForetoldAndALeaderWhoGoesDoesNotWin) {
  World world;
  Event event(world, {"Ann", "Bob"}, R"("format": "TOURNAMENT_FORMAT_SWISS", "rounds": 3)");
  event.start();
  event.play_round();
  world.settle();
  event.win(event.game_of("Ann"), "Ann");
  event.seat_both(event.game_of("Bob"));
  const std::string before = event.shown().DebugString();
  EXPECT_THAT(foretold(world, event.route("/withdrawals"), "{}", event.club["Ann"]),
              ElementsAre(HasSubstr("You will be withdrawn from Winter Cup, and ranked below everyone who stays."),
                          "You will forfeit 1 game in Winter Cup. That is 1 rated loss.",
                          "Winter Cup will finish for good, and Bob will win it."));
  world.pass(1min);
  EXPECT_EQ(event.shown().DebugString(), before);

  event.post("/withdrawals", "{}", "Ann");
  EXPECT_THAT(rated_results_of(world, "Ann"), ElementsAre("loss", "win", "win", "win"));
  EXPECT_THAT(event.table(), ElementsAre("1 Bob 1", "2 Ann 3"));
  EXPECT_THAT(event.shown().winners(), ElementsAre(2));
  const auto row = world.get(event.club.route("/tournaments")).as<api::TournamentList>().tournaments(0);
  EXPECT_THAT(row.winners(), ElementsAre("Bob"));
  EXPECT_EQ(row.withdrawn(), 1);
}

TEST(Withdrawals, ALeaversGameInPlayGoesOnAndCountsAndTheOtherIsForfeited) {
  World world;
  Event event(world, {"Ann", "Bob"});
  event.start();
  const auto begun = event.game_of("Ann");
  event.seat_both(begun);
  EXPECT_THAT(foretold(world, event.club.route("/leave"), "", event.club["Bob"]),
              ElementsAre(HasSubstr("You will be withdrawn"), "You will forfeit 1 game in Winter Cup.",
                          "You will no longer be a member of The Mess, but may join again.",
                          "Your game in play will go on. A rated game stays rated."));
  ASSERT_EQ(world.post(event.club.route("/leave"), "", event.club["Bob"]).verdict(), "ok");
  EXPECT_THAT(rated_results_of(world, "Bob"), IsEmpty());
  EXPECT_EQ(event.match(begun).stage(), api::STAGE_PLAYING);
  EXPECT_EQ(result_of(event.game_of("Bob")), "SECOND_WINS WITHDRAWAL");
  EXPECT_EQ(event.match(event.game_of("Bob")).stage(), api::STAGE_ENDED);
  EXPECT_EQ(event.log().back(), "Bob left the club, and so the tournament.");

  event.post("/withdrawals", "{}", "Ann");
  EXPECT_THAT(rated_results_of(world, "Ann"), ElementsAre("loss")) << "that both have gone does not void the game";
  EXPECT_THAT(event.shown().winners(), IsEmpty());
}

TEST(Withdrawals, PuttingOutWarnsOfTheTournamentAndIsLogged) {
  for (const std::string act : {"remove", "ban"}) {
    World world;
    Event event(world, {"Ann", "Bob"}, own_pairings);
    event.post("/rounds/1/pairings", R"({"pairs": [{"first": "Ann", "second": "Bob"}]})");
    event.start();
    event.play_round();
    EXPECT_THAT(foretold(world, event.club.route("/acts"), fmt::format(R"({{"name": "Ann", "act": "{}"}})", act),
                         event.club.owner),
                ElementsAre(HasSubstr("Ann will be withdrawn from Winter Cup"),
                            "Winter Cup will finish for good, and Bob will win it.", HasSubstr("The Mess")));
    ASSERT_EQ(event.club.act(act, "Ann").verdict(), "ok");
    EXPECT_EQ(event.shown().stage(), api::TOURNAMENT_STAGE_FINISHED);
    EXPECT_THAT(event.table(), ElementsAre("1 Bob 0", "2 Ann 2"));
    EXPECT_EQ(event.log().back(), "Olive put Ann out of the club, and so out of the tournament.");
  }
}

TEST(Withdrawals, AnOrganiserGainsNoGameByWithdrawingOrBanningTheirOpponent) {
  World world;
  Event event(world, {"Ann"});
  event.post("/entries");
  event.start();
  event.seat_both(event.game_of("Ann"));
  const std::string ann = R"({"name": "Ann"})";
  EXPECT_THAT(foretold(world, event.route("/withdrawals"), ann, event.club.umpire), ElementsAre("403 forbidden"));
  EXPECT_THAT(event.post("/withdrawals", ann).message(), HasSubstr("Nobody rules on their own game"));

  EXPECT_THAT(foretold(world, event.club.route("/acts"), R"({"name": "Ann", "act": "ban"})", event.club.umpire),
              Contains(HasSubstr("Ann's game against you in Winter Cup will stay open")));
  ASSERT_EQ(event.club.act("ban", "Ann", event.club.umpire).verdict(), "ok");
  EXPECT_THAT(rated_results_of(world, "Uma"), IsEmpty());
  for (const auto& game : event.games()) EXPECT_EQ(result_of(game), "open");

  const auto waiting = event.game_of("Uma");
  const auto refusal_for = [&](const std::string& token) {
    return world.get("/matches/" + waiting.match(), token).as<api::MatchInfo>().seats(1).refusal();
  };
  EXPECT_THAT(refusal_for(event.club["Ann"]), HasSubstr("only its members"));
  EXPECT_EQ(refusal_for(event.club["Ann"]), event.sit(waiting, "Ann").message());
  EXPECT_EQ(refusal_for(event.club.owner), "");
}

TEST(Withdrawals, NorDoesOneWhoHasStoodInForAPlayer) {
  World world;
  Event event(world, {"Ann", "Bob"});
  event.start();
  const auto game = event.games()[0];
  event.seat_both(game);
  const std::string route = "/matches/" + game.match() + "/substitutions";
  const Table offered{world.post(route, R"({"seat": "first-nations"})", event.club.owner).as<api::MatchInfo>()};
  ASSERT_EQ(world.sit(offered, 0, event.club.umpire).verdict(), "ok");
  EXPECT_EQ(event.rule(1, "FIRST_WINS").verdict(), "403 forbidden");
  EXPECT_EQ(event.post("/withdrawals", R"({"name": ")" + event.name(game.second()) + R"("})").verdict(),
            "403 forbidden");
  EXPECT_EQ(event.rule(2, "FIRST_WINS").verdict(), "ok");
}

TEST(Withdrawals, DeletedPlayersAreToldApart) {
  World world;
  Event event(world, {"Ann", "Bob", "Cat", "Dan"});
  event.start();
  for (const char* name : {"Ann", "Bob"}) ASSERT_EQ(delete_account(world, event.club[name]).verdict(), "ok");
  EXPECT_THAT(world.get(event.route("/standings.csv")).body,
              testing::AllOf(HasSubstr("Against Deleted player 1"), HasSubstr("Against Deleted player 2")));
}

TEST(EndingEarly, TheRoundInPlayBecomesTheLastAndTakesNoMoreEntries) {
  World world;
  Event event(world, {"Ann", "Bob"}, R"("format": "TOURNAMENT_FORMAT_SWISS", "rounds": 3)");
  EXPECT_EQ(event.post("/finish").verdict(), "409 conflict");
  event.start();
  EXPECT_THAT(foretold(world, event.route("/finish"), "", event.club.umpire),
              ElementsAre(HasSubstr("Round 1 will be the last")));
  EXPECT_EQ(event.post("/finish").as<api::Tournament>().stage(), api::TOURNAMENT_STAGE_RUNNING);
  EXPECT_THAT(event.post("/entries", R"({"name": "Olive"})").message(), HasSubstr("The last round has started"));
  event.play_round();
  world.settle();
  EXPECT_EQ(event.shown().stage(), api::TOURNAMENT_STAGE_FINISHED);
  EXPECT_EQ(event.shown().rounds_size(), 1);
  EXPECT_EQ(event.log().back(), "Uma made round 1 the last.");
}

}  // namespace
}  // namespace bivouac::test
