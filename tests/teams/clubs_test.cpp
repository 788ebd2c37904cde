// Seats in a club's matches, and an umpire's substitutions.
#include <fmt/format.h>

#include "bivouac/v1/consequences.pb.h"
#include "tests/rig/clubs.hpp"
#include "tests/teams/sitting.hpp"

namespace bivouac::test {
namespace {

using testing::ElementsAre;

class ClubSeats : public testing::Test {
 protected:
  Answer substitute(const Table& table, const std::string& token, const std::string& more = "") {
    return world.post(table.route("/substitutions"), fmt::format(R"({{"seat": "american"{}}})", more), token);
  }
  std::string invite(const Table& table, const std::string& token) {
    return fmt::format(R"({{"invite": "{}"}})", substitute(table, token).as<api::MatchInfo>().seats(1).invite());
  }
  std::vector<api::ActKind> log_of(const Table& table) {
    const auto match = world.get(table.route(), club["Ann"]).as<api::MatchInfo>();
    std::vector<api::ActKind> kinds;
    for (const api::Act& act : match.conduct().log()) kinds.push_back(act.kind());
    return kinds;
  }
  // As a tournament makes it, for Ann and Bob.
  Table tournament_game() {
    const auto reserved = [&](const std::string& name) {
      const auto found = world.sql->one("SELECT id FROM users WHERE name = ?1", {name}, first_integer);
      return Reservation{.user = found.value(), .name = name};
    };
    MatchPlan plan{.id = new_match_id(), .battle = *world.catalog.find("tippecanoe"), .tournament = "cup"};
    plan.options = *settle_options(plan.battle->scenario->info());
    plan.club.emplace().set_id(club.id);
    plan.reserved[Side::first] = reserved("Ann");
    plan.reserved[Side::second] = reserved("Bob");
    world.app->matches.arrange(plan, [](const Result<>& made) { EXPECT_TRUE(made); });
    world.settle();
    return {world.get("/matches/" + plan.id, club["Ann"]).as<api::MatchInfo>(), {club["Ann"], club["Bob"]}};
  }

  World world;
  TestClub club{world, {"Ann", "Bob", "Cy"}, R"("private": true)"};
};

TEST_F(ClubSeats, AnInviteIsOfNoUseToAnOutsider) {
  const std::string outsider = account(world, "Otto");
  const Table open = club.create("tippecanoe", "Ann", teams_of("tippecanoe", 2, 1));
  EXPECT_NE(world.sit(open, 2, outsider).status, 200);
  EXPECT_NE(world.sit(open, 2, outsider, R"("bot": "random")").status, 200);
  EXPECT_EQ(world.sit(open, 2, club["Cy"]).verdict(), "ok");

  const Table table = club.start("tippecanoe");
  const std::string body = invite(table, club["Bob"]);
  for (const char* route : {"/invitation", "/seats"}) {
    EXPECT_NE(world.post(table.route(route), body, outsider).status, 200);
    EXPECT_EQ(world.post(table.route(route), body, club["Cy"]).verdict(), "ok");
  }
  EXPECT_FALSE(world.post(table.route("/substitutions"), "{}", outsider).message().contains("american"));
}

TEST_F(ClubSeats, NoRematchIsMadeWithSomebodyWhoHasLeftTheClubOrDeletedTheirAccount) {
  const Table table = club.start("tippecanoe");
  Client::player(world, table, 0).submit(give_up);
  club.act("remove", "Bob");
  EXPECT_EQ(world.post(table.route("/rematch"), "{}", club["Bob"]).verdict(), "403 forbidden");
  const auto ask = [&](const Table& finished) { return world.post(finished.route("/rematch"), "{}", club["Ann"]); };
  EXPECT_EQ(ask(table).message(), "There can be no rematch: Bob is no longer in the club.");
  club.join(club["Bob"]);
  EXPECT_EQ(ask(table).as<api::MatchInfo>().club(), club.id);

  const Table other = club.start("tippecanoe", {"Ann", "Cy"});
  ASSERT_EQ(world.post("/me/deletion", fmt::format(R"({{"password": "{}"}})", usual_password), club["Cy"]).verdict(),
            "ok");
  EXPECT_EQ(ask(other).message(), "There can be no rematch: a player of the Americans has deleted their account.");
}

TEST_F(ClubSeats, AMatchSaysWhoMayWatchItAndReadItsChat) {
  EXPECT_EQ(world.create("tippecanoe").info.open_to(), api::OPEN_TO_ANYONE);
  EXPECT_EQ(club.create("tippecanoe", "Ann").info.open_to(), api::OPEN_TO_CLUB);
  EXPECT_EQ(club.create("tippecanoe", "Ann", R"("private": true)").info.open_to(), api::OPEN_TO_PLAYERS);
}

TEST_F(ClubSeats, CallingOffIsForetoldAndNotDone) {
  const Table open = club.create("tippecanoe", "Ann");
  world.sit(open, 1, club["Bob"]);
  const auto foretell = [&] { return world.post(open.route("/cancellation/consequences"), "", club["Ann"]); };
  EXPECT_THAT(foretell().as<api::Consequences>().sentences(), testing::Contains("It ends for Bob too."));
  ASSERT_EQ(world.sit(open, 0, club["Ann"]).verdict(), "ok");
  EXPECT_EQ(foretell().verdict(), "409 conflict");
}

TEST_F(ClubSeats, T7_AnUmpiresSubstitutionIsLoggedAndThePlayersCannotUndoIt) {
  const Table table = club.start("tippecanoe");
  Client old = Client::player(world, table, 1);
  EXPECT_EQ(substitute(table, club["Cy"]).verdict(), "403 forbidden");
  invite(table, club.umpire);
  EXPECT_EQ(substitute(table, club.umpire, R"(, "cancel": true)").verdict(), "ok");
  const std::string body = invite(table, club.umpire);
  for (const char* more : {"", R"(, "cancel": true)", R"(, "bot": "random")"}) {
    EXPECT_EQ(substitute(table, club["Bob"], more).verdict(), "403 forbidden");
  }
  EXPECT_EQ(world.post(table.route("/seats"), body, club["Cy"]).verdict(), "ok");
  old.read_to_close();
  EXPECT_EQ(substitute(table, club.umpire, R"(, "bot": "random")").verdict(), "ok");

  world.crash_and_restart();
  EXPECT_THAT(log_of(table),
              ElementsAre(api::ACT_KIND_SUBSTITUTE_INVITED, api::ACT_KIND_SUBSTITUTE_WITHDRAWN,
                          api::ACT_KIND_SUBSTITUTE_INVITED, api::ACT_KIND_SEAT_PASSED, api::ACT_KIND_BOT_SEATED));
}

TEST_F(ClubSeats, T8_NobodyWhoHasBeenLetThroughTheFogTakesOver) {
  const Table table = club.start("stoney-creek");
  ASSERT_EQ(world.post(table.route("/observers"), R"({"name": "Cy"})", club.umpire).verdict(), "ok");
  EXPECT_EQ(world.post(table.route("/seats"), invite(table, club["Bob"]), club["Cy"]).verdict(), "403 forbidden");
}

TEST_F(ClubSeats, T7_AnUmpireWhoPlaysLeavesTheOtherSidesSeatsAlone) {
  EXPECT_EQ(substitute(club.start("tippecanoe", {"Uma", "Bob"}), club.umpire).verdict(), "403 forbidden");
}

TEST_F(ClubSeats, T7_InATournamentOnlyAnUmpirePassesOnASeatAndNobodyCallsTheGameOff) {
  const Table table = tournament_game();
  EXPECT_EQ(world.post(table.route("/seats"), "{}", club["Cy"]).verdict(), "400 bad_request");
  EXPECT_EQ(world.call("DELETE", table.route(), "", club["Bob"]).verdict(), "409 conflict");
  for (const std::string& token : table.tokens)
    EXPECT_EQ(world.post(table.route("/seats"), "{}", token).verdict(), "ok");
  EXPECT_EQ(substitute(table, club["Bob"]).verdict(), "403 forbidden");
  EXPECT_EQ(world.post(table.route("/seats"), invite(table, club.umpire), club["Cy"]).verdict(), "ok");
}

}  // namespace
}  // namespace bivouac::test
