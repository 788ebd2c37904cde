#include <fmt/format.h>

#include "tests/notices/postbag.hpp"
#include "tests/tournaments/event.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// Ann is to meet Bob, and Cat to have a bye. They, the umpire and the club each have a webhook.
class TournamentNews : public testing::Test {
 protected:
  void SetUp() override {
    for (const char* name : {"Ann", "Bob", "Cat", "Uma"}) listen("/me", name, event.club[name]);
    listen(event.club.route(), "club", event.club.owner);
    event.post("/rounds/1/pairings", R"({"pairs": [{"first": "Ann", "second": "Bob"}]})");
    forget();
  }

  void listen(const std::string& scope, const std::string& name, const std::string& token) {
    const auto request = fmt::format(R"({{"medium": "MEDIUM_SLACK", "url": "https://chat.invalid/{}"}})", name);
    ASSERT_EQ(world.post(scope + "/channels", request, token).verdict(), "ok");
  }

  std::vector<std::string> heard(const std::string& name) {
    world.pass(20s);
    return bag.take("https://chat.invalid/" + name);
  }

  void forget() {
    world.pass(20s);
    bag.delivered.clear();
  }

  Postbag bag;
  World world{bag.attached_to()};
  Event event{world, {"Ann", "Bob", "Cat"}, own_pairings};
};

TEST_F(TournamentNews, EachPlayerHearsOfTheirPairingOnceThoughTheServerCrashes) {
  event.start();
  world.crash_and_restart();
  EXPECT_THAT(heard("Ann"), ElementsAre(AllOf(HasSubstr("You play Bob twice"), HasSubstr("15 Jan 2027, 09:00 UTC"),
                                              HasSubstr("/t/" + event.id))));
  EXPECT_THAT(heard("Bob"), ElementsAre(HasSubstr("You play Ann twice")));
  EXPECT_THAT(heard("Cat"), ElementsAre(HasSubstr("You have a bye")));
  EXPECT_THAT(heard("club"), ElementsAre(HasSubstr("Ann v Bob")));
  EXPECT_THAT(heard("Uma"), IsEmpty());
}

TEST_F(TournamentNews, WhoeverIsPutOutHearsOfIt) {
  event.start();
  forget();
  ASSERT_EQ(event.club.act("ban", "Bob").verdict(), "ok");
  EXPECT_THAT(heard("Bob"), ElementsAre(HasSubstr("you are out of the tournament")));
}

TEST_F(TournamentNews, OnlyWhoeverHasNotSatDownIsReminded) {
  event.start();
  for (const auto& game : event.games()) event.sit(game, "Ann");
  forget();
  world.pass(40min);
  EXPECT_THAT(heard("Bob"), IsEmpty());
  world.pass(10min);
  EXPECT_THAT(heard("Bob"), ElementsAre(HasSubstr("take your seat in round 1")));
  EXPECT_THAT(heard("Ann"), IsEmpty());
}

TEST_F(TournamentNews, OrganisersAreAskedForRulingsAndPlayersToldOfANewDeadline) {
  event.start();
  for (const auto& game : event.games()) event.seat_both(game);
  world.pass(round_length);
  EXPECT_THAT(heard("Uma"), ElementsAre(HasSubstr("waits for 2 games")));
  forget();
  event.post("/rounds/1", fmt::format(R"({{"deadline": "{}"}})", (world.now() + round_length).count()));
  EXPECT_THAT(heard("Ann"), ElementsAre(HasSubstr("new deadline")));
  EXPECT_THAT(heard("Cat"), IsEmpty());
}

TEST_F(TournamentNews, TheClubHearsTheStandingsAndPlayersTheirPlaces) {
  event.start();
  event.play_round();
  EXPECT_THAT(heard("club"), Contains(AllOf(HasSubstr("round 1 is over"), HasSubstr("1. Ann (2)"))));
  EXPECT_THAT(heard("Uma"), ElementsAre(HasSubstr("must pair it")));
  forget();
  event.post("/finish");
  EXPECT_THAT(heard("Ann"), ElementsAre(HasSubstr("place 1 of 3, with 2 points")));
  EXPECT_THAT(heard("club"), ElementsAre(HasSubstr("final standings")));
}

TEST_F(TournamentNews, NobodyHearsLateOfARoundOfATournamentThatHasEnded) {
  event.start();
  ASSERT_EQ(world.call("DELETE", event.route(), "", event.club.owner).verdict(), "ok");
  for (const char* name : {"Ann", "Cat", "club"})
    EXPECT_THAT(heard(name), ElementsAre(AllOf(HasSubstr("called off"), Not(HasSubstr("has started"))))) << name;
}

TEST_F(TournamentNews, ANoticeThatWasHeldUpSaysHowThingsStandWhenItGoes) {
  event.start();
  event.post("/rounds/1", fmt::format(R"({{"deadline": "{}"}})", (world.now() + 2 * round_length).count()));
  event.post("/withdrawals", R"({"name": "Cat"})");
  event.post("/entries", R"({"name": "Cat"})");
  EXPECT_THAT(heard("Ann"),
              ElementsAre(AllOf(HasSubstr("both games by Fri 15 Jan 2027, 10:00"), Not(HasSubstr("09:00")))));
  EXPECT_THAT(heard("Cat"), ElementsAre(AllOf(HasSubstr("a bye"), Not(HasSubstr("you are out")))));

  event.play_round();
  event.post("/rounds/2/pairings", R"({"pairs": [{"first": "Ann", "second": "Cat"}]})");
  ASSERT_TRUE(event.shown().rounds(1).started());
  EXPECT_THAT(heard("Uma"), IsEmpty()) << "the round no longer waits for her";
}

TEST_F(TournamentNews, EntrantsHearThatItIsCalledOff) {
  world.call("DELETE", event.route(), "", event.club.owner);
  EXPECT_THAT(heard("Cat"), ElementsAre(HasSubstr("called off")));
}

}  // namespace
}  // namespace bivouac::test
