// Dividing a side among its seats, and rematches.
#include <fmt/format.h>

#include "tests/teams/sitting.hpp"

namespace bivouac::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(TeamSeats, T1_TheCaptainHasWhatNoOtherSeatIsGiven) {
  World world;
  const Table table = world.create("stoney-creek", R"("teams": [{"side": "american",
      "seats": [{}, {"commanders": ["Smith"]}, {"commanders": ["Burn"]}]}])");
  const auto& seats = table.info.seats();
  ASSERT_EQ(seats.size(), 4);
  EXPECT_THAT(seats[0].commanders(), ElementsAre());
  EXPECT_THAT(seats[1].commanders(), ElementsAre("Chandler", "Winder"));
  EXPECT_EQ(seats[2].seat(), "american_2");
  EXPECT_EQ(seats[2].units_size(), 5);
  EXPECT_EQ(seats[3].units_size(), 3);
  EXPECT_TRUE(seats[1].captain());
  EXPECT_FALSE(seats[2].captain());
  EXPECT_NE(seats[2].invite(), seats[3].invite());
}

TEST(TeamSeats, T1_CommandsAreDealtEvenlyAndGeneralsStayWithTheCaptain) {
  World world;
  const auto seats = world.create("stoney-creek", teams_of("stoney-creek", 3, 2)).info.seats();
  ASSERT_EQ(seats.size(), 5);
  EXPECT_THAT(seats[0].commanders(), ElementsAre("Vincent", "Ogilvie"));
  EXPECT_THAT(seats[2].commanders(), ElementsAre("Plenderleath"));
  EXPECT_THAT(seats[3].commanders(), ElementsAre("John Norton"));
  EXPECT_THAT(seats[4].commanders(), ElementsAre("Smith", "Burn"));
  EXPECT_EQ(world.create("tippecanoe", teams_of("tippecanoe", 3, 8)).info.seats_size(), 11);
}

TEST(TeamSeats, ABadTeamIsRefusedWithItsCause) {
  World world;
  const std::string ann = world.guest();
  const auto complaint = [&](const std::string& teams) {
    const Answer answer =
        world.post("/matches", fmt::format(R"({{"scenario": "tippecanoe", "teams": [{}]}})", teams), ann);
    EXPECT_EQ(answer.verdict(), "400 bad_request");
    return answer.message();
  };
  EXPECT_THAT(complaint(R"({"side": "french", "players": 2})"), HasSubstr("first-nations or american"));
  EXPECT_THAT(complaint(R"({"side": "american"})"), HasSubstr("either"));
  EXPECT_THAT(complaint(R"({"side": "american", "players": 2, "seats": [{}]})"), HasSubstr("not both"));
  EXPECT_THAT(complaint(R"({"side": "american", "players": 9})"), HasSubstr("at most 8"));
  EXPECT_THAT(complaint(R"({"side": "first-nations", "players": 4})"), HasSubstr("The First Nations have too few"));
  EXPECT_THAT(complaint(R"({"side": "american", "players": 2}, {"side": "american", "players": 2})"),
              HasSubstr("one team"));
  EXPECT_THAT(complaint(R"({"side": "american", "seats": [{}, {}]})"), HasSubstr("needs a commander"));
  EXPECT_THAT(complaint(R"({"side": "american", "seats": [{}, {"commanders": ["Winamac"]}]})"), HasSubstr("Harrison"));
  EXPECT_THAT(
      complaint(R"({"side": "first-nations", "seats": [{"commanders": ["Winamac"]}, {"commanders": ["Winamac"]}]})"),
      HasSubstr("twice"));
}

api::MatchInfo rematch_after_resigning(World& world, const Table& table) {
  EXPECT_EQ(Client::player(world, table, 0).submit(give_up), "accepted");
  return world.post(table.route("/rematch"), "{}", table.tokens[0]).as<api::MatchInfo>();
}

std::vector<std::string> seating_in(const api::MatchInfo& match) {
  std::vector<std::string> seating;
  for (const api::SeatInfo& seat : match.seats()) seating.push_back(seat.seat() + " " + seat.name());
  return seating;
}

TEST(TeamSeats, ARematchSwapsTheTeamsWhoSitWithNoInvite) {
  World world;
  const Table table = world.start("stoney-creek", teams_of("stoney-creek", 2, 1));
  const Table next{rematch_after_resigning(world, table)};
  EXPECT_THAT(seating_in(next.info), ElementsAre("british Bob", "american Ann", "american_2 Player 3"));
  EXPECT_TRUE(next.info.seats(0).reserved());
  EXPECT_FALSE(next.info.seats(0).reserved_for_you());
  EXPECT_EQ(next.info.seats(0).invite(), "");
  EXPECT_TRUE(world.get(next.route(), table.tokens[1]).as<api::MatchInfo>().seats(0).reserved_for_you());

  EXPECT_EQ(world.post(next.route("/seats"), "{}", world.guest()).verdict(), "400 bad_request");
  EXPECT_EQ(world.post(next.route("/seats"), "{}", table.tokens[1]).verdict(), "ok");
  EXPECT_EQ(world.post(next.route("/seats"), "{}", table.tokens[1]).verdict(), "ok");
  EXPECT_EQ(world.post(next.route("/seats"), "{}", table.tokens[2]).as<api::MatchInfo>().stage(), api::STAGE_PLAYING);
}

TEST(TeamSeats, ATeamTooLargeForTheOtherSideKeepsItsOwnInARematch) {
  World world;
  const Table table = world.start("tippecanoe", teams_of("tippecanoe", 1, 4));
  const auto before = world.get(table.route()).as<api::MatchInfo>();
  EXPECT_EQ(seating_in(rematch_after_resigning(world, table)), seating_in(before));
}

}  // namespace
}  // namespace bivouac::test
