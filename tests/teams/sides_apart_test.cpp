// Nobody sits on both sides of a team game.
#include <fmt/format.h>

#include "tests/rig/clubs.hpp"
#include "tests/teams/sitting.hpp"

namespace bivouac::test {
namespace {

using testing::HasSubstr;

class SidesApart : public testing::Test {
 protected:
  std::string sit(int seat, const std::string& token) { return world.sit(table, seat, token).verdict(); }
  api::SeatInfo seat_for(int seat, const std::string& token) {
    return world.get(table.route(), token).as<api::MatchInfo>().seats(seat);
  }
  Answer pass_on(int seat, const std::string& token, const std::string& more = "") {
    const std::string body = fmt::format(R"({{"seat": "{}"{}}})", table.info.seats(seat).seat(), more);
    return world.post(table.route("/substitutions"), body, token);
  }
  void log_in_as_ann(const std::string& guest) {
    const std::string request = fmt::format(R"({{"name": "Ann", "password": "{}"}})", usual_password);
    ASSERT_EQ(world.post("/accounts/log-in", request, guest).verdict(), "ok");
  }

  World world;
  std::string ann = account(world, "Ann");
  std::string bob = world.guest("Bob");
  Table table{
      world.post("/matches", fmt::format(R"({{"scenario": "stoney-creek", {}}})", teams_of("stoney-creek", 2, 2)), ann)
          .as<api::MatchInfo>()};
};

TEST_F(SidesApart, T9_AnInviteToTheOtherSideIsRefusedEvenAfterLeavingOnesSeat) {
  ASSERT_EQ(sit(first_captain, ann), "ok");
  ASSERT_EQ(sit(second_captain, bob), "ok");
  EXPECT_EQ(sit(second_mate, ann), "403 forbidden");
  EXPECT_THAT(seat_for(second_mate, ann).refusal(), HasSubstr("sat with the British"));
  EXPECT_EQ(seat_for(first_mate, ann).refusal(), "");
  ASSERT_EQ(pass_on(first_captain, ann, R"(, "bot": "random")").verdict(), "ok");
  EXPECT_EQ(sit(second_mate, ann), "403 forbidden");
  EXPECT_EQ(world.sit(table, second_mate, ann, R"("bot": "random")").verdict(), "ok");
}

TEST_F(SidesApart, T9_NobodyTakesBothSidesOfAnothersGameByComingFirst) {
  ASSERT_EQ(sit(first_captain, bob), "ok");
  EXPECT_EQ(sit(second_captain, bob), "403 forbidden");
}

TEST_F(SidesApart, T9_OnePersonMayPlayEverySeatButThenNobodyJoins) {
  for (const int seat : {first_captain, second_captain, first_mate}) ASSERT_EQ(sit(seat, ann), "ok");
  EXPECT_EQ(sit(second_mate, bob), "409 conflict");
  ASSERT_EQ(sit(second_mate, ann), "ok");
  table.info = pass_on(second_mate, ann).as<api::MatchInfo>();
  EXPECT_EQ(sit(second_mate, bob), "409 conflict");
}

TEST_F(SidesApart, T9_AGuestWhoLogsInToAnAccountOnTheOtherSideGivesUpTheSeat) {
  const std::string early = world.guest();
  ASSERT_EQ(sit(first_captain, ann), "ok");
  ASSERT_EQ(sit(second_captain, bob), "ok");
  ASSERT_EQ(sit(second_mate, early), "ok");
  log_in_as_ann(early);
  EXPECT_FALSE(seat_for(second_mate, ann).taken());

  const std::string late = world.guest();
  const std::string teammate = world.guest();
  table.info = world.get(table.route(), ann).as<api::MatchInfo>();
  ASSERT_EQ(sit(second_mate, late), "ok");
  ASSERT_EQ(sit(first_mate, teammate), "ok");
  for (const std::string& guest : {teammate, late}) log_in_as_ann(guest);
  EXPECT_EQ(seat_for(second_mate, ann).bot(), "regular");
  EXPECT_TRUE(seat_for(first_mate, ann).yours());
}

TEST_F(SidesApart, T8_AGuestWhoStandsInAndLogsInAsTheOpponentGivesUpTheSeat) {
  table.info = world.post("/matches", R"({"scenario": "stoney-creek"})", ann).as<api::MatchInfo>();
  ASSERT_EQ(sit(0, ann), "ok");
  ASSERT_EQ(sit(1, bob), "ok");
  table.info = pass_on(1, bob).as<api::MatchInfo>();
  const std::string substitute = world.guest();
  ASSERT_EQ(sit(1, substitute), "ok");
  log_in_as_ann(substitute);
  EXPECT_EQ(seat_for(1, ann).bot(), "regular");
  EXPECT_EQ(
      world.get(table.route()).as<api::MatchInfo>().conduct().log().rbegin()->text(),
      "Regular bot took the seat of the Americans from a guest who logged in as Ann, a player of the other side.");
}

}  // namespace
}  // namespace bivouac::test
