// What becomes of a user's part in clubs, ratings, tournaments and notices.
#include "bivouac/v1/personal_data.pb.h"
#include "tests/accounts/office.hpp"
#include "tests/rig/clubs.hpp"
#include "tests/rig/consequences.hpp"

namespace bivouac::test {
namespace {

class ClubLife : public testing::WithParamInterface<Arrival>, public AccountOffice {
 protected:
  ClubLife()
      : AccountOffice({.no_rate_limit = true, .bot_pace_ms = 0}, GetParam()),
        club(arrival, world, {"Zenobia", "Bob"}) {}

  Table rated_game() {
    Table table = club.start("tippecanoe", {"Zenobia", "Bob"});
    Client::player(world, table, 1).submit(R"({"resign": {}})");
    world.pass(1s);
    return table;
  }

  // Gives its route.
  std::string start_tournament() {
    const std::string request = R"({"name": "Winter Cup", "scenario": "tippecanoe", "roundSeconds": 3600,
                                    "format": "TOURNAMENT_FORMAT_ROUND_ROBIN"})";
    std::string route =
        "/tournaments/" + world.post(club.route("/tournaments"), request, club.umpire).as<api::Tournament>().id();
    for (const char* name : {"Zenobia", "Bob"})
      EXPECT_EQ(world.post(route + "/entries", "", club[name]).verdict(), "ok");
    EXPECT_EQ(world.post(route + "/rounds/1/start", "", club.umpire).verdict(), "ok");
    world.pass(1s);
    return route;
  }

  void add_webhook(const std::string& token) {
    const std::string request = R"({"medium": "MEDIUM_DISCORD", "url": "https://chat.example.org/palmyra"})";
    EXPECT_EQ(world.post("/me/channels", request, token).verdict(), "ok");
  }

  api::PersonalData data_of(const std::string& token) { return world.get("/me/export", token).as<api::PersonalData>(); }

  TestClub club;
};

INSTANTIATE_TEST_SUITE_P(Arrivals, ClubLife, either_arrival());

TEST_P(ClubLife, IsInTheExport) {
  rated_game();
  start_tournament();
  add_webhook(club["Zenobia"]);
  const auto data = data_of(club["Zenobia"]);
  EXPECT_EQ(data.clubs(0).name(), "The Mess");
  EXPECT_EQ(data.ratings().history(0).result(), "win");
  EXPECT_EQ(data.tournaments(0).name(), "Winter Cup");
  EXPECT_EQ(data.channels_size(), 1);
}

TEST_P(ClubLife, KeepsNoTraceOfADeletedMemberAndGoesOn) {
  rated_game();
  const std::string tournament = start_tournament();
  add_webhook(club["Zenobia"]);
  club.act("mute", "Zenobia");
  ASSERT_EQ(erase(club["Zenobia"]).verdict(), "ok");
  world.pass(1min);
  const std::string stored = all_that_is_stored();
  for (const char* trace : {"Zenobia", "palmyra"}) EXPECT_FALSE(stored.contains(trace)) << trace;

  const auto bobs = data_of(club["Bob"]);
  ASSERT_EQ(bobs.ratings().history_size(), 1) << "a game is rated once, however often it is rewritten";
  EXPECT_EQ(bobs.ratings().history(0).opponent(), "Deleted player");
  EXPECT_TRUE(bobs.ratings().history(0).opponent_deleted());
  for (const api::MatchInfo& match : bobs.matches())
    EXPECT_EQ(match.stage() == api::STAGE_ENDED, match.club() == club.id);
  EXPECT_THAT(world.get(tournament, club["Bob"]).body, HasSubstr("Deleted player"));
}

TEST_P(ClubLife, ADeletionDoesWhatItForetold) {
  const Table rated = club.start("picket-line", {"Olive", "Bob"});
  const Table team =
      club.start("tippecanoe", {"Bob", "Olive", "Uma"}, R"("teams": [{"side": "american", "players": 2}])");
  const Table waiting = club.create("picket-line", "Olive");
  world.post("/clubs", R"({"name": "Solitude"})", club.owner);
  world.pass(1min);
  const std::string stored = all_that_is_stored();
  EXPECT_THAT(foretold(world, "/me/deletion", "", club.owner),
              testing::UnorderedElementsAre(
                  arrival == Arrival::fresh ? "You will resign 1 game. That is 1 rated loss."
                                            : "You will resign 2 games. That is 1 rated loss.",
                  "Your team seat will pass to a bot.", "1 game will be called off before the start.",
                  "You will no longer be a member of The Mess.", "Uma will be the owner of The Mess.",
                  "Your invite link to The Mess will stop working.", "Solitude will be closed for good."));
  EXPECT_EQ(all_that_is_stored(), stored);

  ASSERT_EQ(erase(club.owner).verdict(), "ok");
  const auto info = [&](const Table& table) { return world.get(table.route()).as<api::MatchInfo>(); };
  EXPECT_EQ(info(rated).outcome().reason(), "resignation");
  EXPECT_EQ(data_of(club["Bob"]).ratings().history_size(), 1);
  EXPECT_EQ(info(team).seats(1).bot(), "regular");
  EXPECT_EQ(info(waiting).outcome().reason(), "abandoned");
  EXPECT_EQ(world.get(club.route(), club.umpire).as<api::ClubInfo>().role(), "owner");
  EXPECT_EQ(club.join(account(world, "Sam")).verdict(), "404 not_found");
  EXPECT_EQ(world.get("/clubs").as<api::ClubList>().clubs_size(), 1);
}

TEST_P(ClubLife, AnUmpiresNameGoesFromTheLogOfAMatchThatGoesOn) {
  const Table table = club.start("tippecanoe", {"Zenobia", "Bob"});
  ASSERT_EQ(world.post(table.route("/umpire/pause"), "{}", club.owner).verdict(), "ok");
  EXPECT_THAT(world.get("/me/export", club.owner).body, Not(HasSubstr(table.id())));
  ASSERT_EQ(erase(club.owner).verdict(), "ok");
  EXPECT_FALSE(all_that_is_stored().contains("Olive"));
  const Answer match = world.get(table.route());
  EXPECT_THAT(match.body, HasSubstr("Deleted player"));
  EXPECT_EQ(match.as<api::MatchInfo>().stage(), api::STAGE_PLAYING);
  EXPECT_EQ(club.act("promote", "Bob", club.umpire).verdict(), "ok") << "the club has a new owner";
}

TEST_P(ClubLife, AGuestsWebhookPassesToTheAccount) {
  const std::string guest = world.guest();
  add_webhook(guest);
  EXPECT_EQ(data_of(token_in(log_in("Bob", usual_password, guest))).channels_size(), 1);
}

TEST_P(ClubLife, WhatAGuestHasSeenStillBarsTheAccountFromTheOtherSide) {
  const Table table = world.start("tippecanoe");
  const auto pass_on = [&](int seat, const std::string& to) {
    const std::string request = json_of({{"seat", table.info.seats(seat).seat()}});
    const auto match = world.post(table.route("/substitutions"), request, table.tokens[seat]).as<api::MatchInfo>();
    return world.sit({match}, seat, to).verdict();
  };
  ASSERT_EQ(pass_on(0, world.guest()), "ok");
  EXPECT_EQ(pass_on(1, token_in(log_in("Zenobia", usual_password, table.tokens[0]))), "403 forbidden");
}

TEST_P(ClubLife, ItsInviteSignsUpANewcomerWhereTheHostAllowsThat) {
  world.settings.accounts.sign_up = SignUp::host_invite;
  world.crash_and_restart();
  EXPECT_EQ(sign_up("Cy", {{"invite", club.invite}}).verdict(), "403 forbidden");
  world.settings.accounts.sign_up = SignUp::invite;
  world.crash_and_restart();
  EXPECT_EQ(data_of(token_in(sign_up("Cy", {{"invite", club.invite}}))).clubs(0).id(), club.id);
}

}  // namespace
}  // namespace bivouac::test
