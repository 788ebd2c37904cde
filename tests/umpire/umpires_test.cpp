// An umpire's acts, and who may do them.
#include <algorithm>

#include "tests/umpire/bench.hpp"

namespace bivouac::test {
namespace {

const std::string a_minute_for_blue = R"({"side": "blue", "seconds": 60})";
const std::string red_wins = R"({"verdict": "VERDICT_WIN", "winner": "red", "note": "Blue <b>left</b>"})";

class Umpires : public InClub {
 protected:
  Umpires() { table = club.start("picket-line", {"Ann", "Bob"}, a_minute); }

  api::UmpirePowers powers(const std::string& token) {
    return world.get(table.route("/umpire"), token).as<api::UmpirePowers>();
  }
};

TEST_F(Umpires, PauseUntilAnUmpireSaysOtherwise) {
  Client bob = Client::player(world, table, 1);
  world.pass(10s);
  ASSERT_EQ(rule("/umpire/pause", R"({"note": "Fire drill"})"), "ok");
  ASSERT_EQ(rule("/umpire/pause", R"({"note": "Fire drill"})"), "ok");
  const api::Act act = bob.sync().match.conduct().log(0);
  EXPECT_EQ(act.umpire(), "Uma");
  EXPECT_EQ(act.note(), "Fire drill");
  EXPECT_EQ(order(0, ending_the_turn), "conflict");
  EXPECT_EQ(post("/resume", "", club["Ann"]), "403 forbidden");
  world.crash_and_restart();
  world.pass(5min);
  ASSERT_EQ(post("/umpire/resume", "", club.owner), "ok");
  world.pass(10s);
  EXPECT_EQ(left_to(0), 40s);
  EXPECT_THAT(log(), ElementsAre("Umpire Uma paused the game.", "Umpire Olive ended the pause."));
}

TEST_F(Umpires, PauseForASetTime) {
  ASSERT_EQ(rule("/umpire/pause", R"({"seconds": 90})"), "ok");
  world.pass(100s);
  EXPECT_EQ(left_to(0), 50s);
  EXPECT_THAT(log(), ElementsAre("Umpire Uma paused the game for 1 minute 30 seconds.", "The pause ended."));
}

TEST_F(Umpires, AddTimeOnceHoweverOftenTheRequestIsSent) {
  Client bob = Client::player(world, table, 1);
  world.pass(21s);
  const std::string request = R"({"side": "blue", "seconds": 60, "requestId": "a"})";
  lose_next_answer();
  EXPECT_EQ(rule("/umpire/time", request), "503 unavailable");
  EXPECT_EQ(rule("/umpire/time", request), "ok");
  EXPECT_EQ(bob.sync().presence.clocks(1).remaining_ms(), 60'000);
  EXPECT_GE(left_to(0), 99s);
  EXPECT_LE(left_to(0), 99s + Uptime::beat);
  ASSERT_EQ(rule("/umpire/time", R"({"seconds": 3600})"), "ok");
  EXPECT_EQ(left_to(1), 61min);
  EXPECT_THAT(log(),
              ElementsAre("Umpire Uma gave the Blue Scouts 1 minute more.", "Umpire Uma gave each side 1 hour more."));
  world.pass(1h + 98s);
  EXPECT_EQ(reason(), "");
  world.pass(5s);
  EXPECT_EQ(reason(), "time");
  EXPECT_EQ(rule("/umpire/time", a_minute_for_blue), "409 conflict");
}

TEST_F(Umpires, AwardAMatch) {
  Client ann = Client::player(world, table, 0);
  ASSERT_EQ(rule("/umpire/verdict", red_wins), "ok");
  EXPECT_EQ(ann.sync().updates.back().outcome().reason(), "adjudication");
  EXPECT_EQ(ann.updates.back().outcome().winner(), "red");
  EXPECT_EQ(ann.match.conduct().log(0).note(), "Blue <b>left</b>");
  EXPECT_EQ(rule("/umpire/verdict", red_wins), "ok");
  EXPECT_EQ(rule("/umpire/verdict", R"({"verdict": "VERDICT_DRAW"})"), "409 conflict");
  EXPECT_THAT(log(), ElementsAre("Umpire Uma awarded the game to the Red Pickets."));
  EXPECT_TRUE(record_verifies());
}

TEST_F(Umpires, DrawOrVoidAMatchEvenBeforeItStarts) {
  ASSERT_EQ(rule("/umpire/verdict", R"({"verdict": "VERDICT_VOID"})"), "ok");
  EXPECT_EQ(reason(), "abandoned");
  EXPECT_TRUE(record_verifies());
  table = club.create("picket-line", "Ann");
  ASSERT_EQ(rule("/umpire/verdict", R"({"verdict": "VERDICT_DRAW"})"), "ok");
  EXPECT_EQ(reason(), "adjudication");
  EXPECT_EQ(info().outcome().winner(), "");
  EXPECT_TRUE(record_verifies());
}

TEST_F(Umpires, SubstituteAndItIsLogged) {
  ASSERT_EQ(rule("/substitutions", R"({"seat": "blue"})"), "ok");
  ASSERT_EQ(rule("/substitutions", R"({"seat": "blue", "cancel": true})"), "ok");
  table.info = world.post(table.route("/substitutions"), R"({"seat": "red"})", club.umpire).as<api::MatchInfo>();
  ASSERT_EQ(world.sit(table, 1, club["Cy"]).verdict(), "ok");
  ASSERT_EQ(rule("/substitutions", R"({"seat": "red", "bot": "random"})"), "ok");
  EXPECT_THAT(log(), ElementsAre("Umpire Uma invited a substitute to the seat of the Blue Scouts.",
                                 "Umpire Uma withdrew the invitation to the seat of the Blue Scouts.",
                                 "Umpire Uma invited a substitute to the seat of the Red Pickets.",
                                 "Cy took the seat of the Red Pickets from Bob.",
                                 "Umpire Uma passed the seat of the Red Pickets from Cy to Random bot."));
  ASSERT_EQ(world.post("/me/deletion", R"({"password": ")" + usual_password + R"("})", club["Cy"]).verdict(), "ok");
  world.pass(10s);
  EXPECT_THAT(log(), testing::Each(testing::Not(HasSubstr("Cy"))));
}

TEST_F(Umpires, ASeatThatPassesToABotAndBackIsNotChargedForTheBotsTime) {
  world.pass(20s);
  ASSERT_EQ(rule("/umpire/pause"), "ok");
  ASSERT_EQ(rule("/substitutions", R"({"seat": "blue", "bot": "random"})"), "ok");
  table.info = world.post(table.route("/substitutions"), R"({"seat": "blue"})", club.umpire).as<api::MatchInfo>();
  world.pass(5min);
  ASSERT_EQ(world.sit(table, 0, club["Cy"]).verdict(), "ok");
  ASSERT_EQ(rule("/umpire/resume"), "ok");
  world.pass(10s);
  EXPECT_EQ(left_to(0), 30s);
}

TEST_F(Umpires, AreTheOnlyOnesWhoMayAndOnlyInTheirOwnClub) {
  const std::string elsewhere = account(world, "Elsa");
  ASSERT_EQ(world.post("/clubs", R"({"name": "Another"})", elsewhere).verdict(), "ok");
  const auto expect_refused = [&](const std::string& token) {
    for (const auto& [route, body] : {std::pair<std::string, std::string>{"/umpire/pause", "{}"},
                                      {"/umpire/resume", "{}"},
                                      {"/umpire/time", a_minute_for_blue},
                                      {"/umpire/verdict", red_wins},
                                      {"/observers", "{}"},
                                      {"/observers", R"({"name": "Nobody"})"}}) {
      EXPECT_EQ(post(route, body, token), "403 forbidden") << route;
    }
    EXPECT_EQ(remove("/observers/1", token), "403 forbidden");
    EXPECT_FALSE(powers(token).umpire());
  };
  EXPECT_TRUE(powers(club.umpire).impartial());
  ASSERT_EQ(club.act("demote", "Uma").verdict(), "ok");
  for (const std::string& token : {club["Ann"], club["Cy"], elsewhere, world.guest(), club.umpire})
    expect_refused(token);
  table = world.start("picket-line", a_minute);
  expect_refused(club.owner);
}

TEST_F(Umpires, WhoPlayCannotFavourThemselves) {
  table = club.start("picket-line", {"Uma", "Bob"}, a_minute);
  EXPECT_TRUE(powers(club.umpire).umpire());
  EXPECT_FALSE(powers(club.umpire).impartial());
  EXPECT_EQ(rule("/umpire/verdict", R"({"verdict": "VERDICT_VOID"})"), "403 forbidden");
  EXPECT_EQ(rule("/umpire/time", a_minute_for_blue), "403 forbidden");
  EXPECT_EQ(rule("/observers"), "403 forbidden");
  EXPECT_EQ(rule("/observers", R"({"name": "Cy"})"), "403 forbidden");
  EXPECT_EQ(rule("/substitutions", R"({"seat": "red"})"), "403 forbidden");
  EXPECT_EQ(rule("/umpire/time", R"({"side": "red", "seconds": 60})"), "ok");
  EXPECT_EQ(rule("/umpire/time", R"({"seconds": 60})"), "403 forbidden");
  EXPECT_EQ(rule("/umpire/pause"), "403 forbidden");
  ASSERT_EQ(post("/umpire/pause", "{}", club.owner), "ok");
  EXPECT_EQ(rule("/umpire/resume"), "403 forbidden");
  ASSERT_EQ(post("/umpire/resume", "{}", club.owner), "ok");
  agree_to_pause();
  EXPECT_EQ(rule("/umpire/resume"), "403 forbidden");
  EXPECT_EQ(rule("/umpire/pause", R"({"seconds": 10})"), "403 forbidden");
  ASSERT_EQ(rule("/substitutions", R"({"seat": "blue", "bot": "random"})"), "ok");
  EXPECT_EQ(rule("/observers"), "403 forbidden") << "nor after leaving the seat";
}

TEST_F(Umpires, WhoComeToPlayMayEndTheirOwnPause) {
  ASSERT_EQ(rule("/umpire/pause"), "ok");
  table.info = world.post(table.route("/substitutions"), R"({"seat": "red"})", club.umpire).as<api::MatchInfo>();
  ASSERT_EQ(world.sit(table, 1, club.umpire).verdict(), "ok");
  EXPECT_EQ(rule("/umpire/resume"), "ok");
}

TEST_F(Umpires, AreToldEachLimitInTheUnitsOfItsForm) {
  const auto refusal = [&](const std::string& route, const std::string& json, const char* name) {
    return world.post(route, json, club[name]).message();
  };
  const std::string too_long = R"({"seconds": 9999999})";
  EXPECT_THAT(refusal(table.route("/umpire/time"), too_long, "Uma"), HasSubstr("at most 60 days."));
  EXPECT_THAT(refusal(table.route("/umpire/pause"), too_long, "Uma"), HasSubstr("to 30 days."));
  EXPECT_THAT(refusal("/me/holiday", R"({"seconds": 1})", "Ann"), HasSubstr("at least 1 hour."));
  for (const std::string clock :
       {R"("bankSeconds")", R"("bankSeconds": 60, "incrementSeconds")", R"("bankSeconds": 60, "holidaySeconds")"}) {
    EXPECT_THAT(refusal("/matches", R"({"scenario": "picket-line", "clock": {)" + clock + ": 9999999}}", "Ann"),
                HasSubstr(" 60 days"));
  }
}

TEST_F(Umpires, AreToldWhatIsWrongWithARequest) {
  const auto noted = [](std::size_t length) {
    return R"({"seconds": 10, "note": ")" + std::string(length, 'x') + "\"}";
  };
  EXPECT_EQ(rule("/umpire/time", noted(200)), "ok");
  EXPECT_THAT(world.post(table.route("/umpire/time"), noted(201), club.umpire).message(), HasSubstr("200"));
  EXPECT_EQ(rule("/umpire/time", R"({"seconds": 5184000})"), "ok");
  for (const char* body : {"{}", R"({"seconds": 5184001})", R"({"side": "green", "seconds": 1})"})
    EXPECT_EQ(rule("/umpire/time", body), "400 bad_request") << body;
  for (const char* body : {"{}", R"({"verdict": "VERDICT_WIN"})", R"({"verdict": "VERDICT_DRAW", "winner": "red"})"})
    EXPECT_EQ(rule("/umpire/verdict", body), "400 bad_request") << body;
  table = club.start("picket-line");
  EXPECT_EQ(rule("/umpire/time", a_minute_for_blue), "409 conflict");
}

TEST_F(Umpires, CannotPushAnActOutOfTheLog) {
  for (int act = 0; act < 199; ++act) ASSERT_EQ(rule("/umpire/time", R"({"seconds": 1})"), "ok");
  ASSERT_EQ(rule("/umpire/pause"), "ok");
  EXPECT_EQ(rule("/umpire/time", R"({"seconds": 1})"), "429 rate_limited");
  EXPECT_EQ(rule("/umpire/resume"), "ok");
  for (int act = 0; act < 52; ++act) ASSERT_EQ(bargain("/pause", 0, act % 2 == 0 ? "OFFER" : "WITHDRAW"), "ok");
  EXPECT_EQ(rule("/umpire/verdict", red_wins), "ok");
  const api::Conduct told = conduct();
  EXPECT_EQ(std::ranges::count(told.log(), "Uma", &api::Act::umpire), 202);
}

TEST_F(Umpires, WhoDeleteTheirAccountLeaveNoNameInTheLog) {
  ASSERT_EQ(rule("/observers"), "ok");
  EXPECT_EQ(world.get("/me/matches", club.umpire).as<api::MatchList>().matches_size(), 0);
  ASSERT_EQ(world.post("/me/deletion", R"({"password": ")" + usual_password + "\"}", club.umpire).verdict(), "ok");
  world.pass(10s);
  EXPECT_THAT(world.get(table.route()).body, testing::Not(HasSubstr("Uma")));
  EXPECT_EQ(conduct().log_size(), 1);
}

}  // namespace
}  // namespace bivouac::test
