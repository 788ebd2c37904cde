// Offers of a draw.
#include "tests/umpire/bench.hpp"

namespace bivouac::test {
namespace {

class Draws : public AtTable {
 protected:
  Draws() { table = world.start("picket-line"); }
};

TEST_F(Draws, EndTheMatchByAgreementEvenAfterARestart) {
  ASSERT_EQ(bargain("/draw", 0, "OFFER"), "ok");
  ASSERT_EQ(bargain("/draw", 0, "OFFER"), "ok");
  EXPECT_EQ(bargain("/draw", 0, "ACCEPT"), "409 conflict");
  world.crash_and_restart();
  Client ann = Client::player(world, table, 0);
  lose_next_answer();
  EXPECT_EQ(bargain("/draw", 1, "ACCEPT"), "503 unavailable");
  EXPECT_EQ(bargain("/draw", 1, "ACCEPT"), "ok");
  EXPECT_EQ(ann.sync().updates.back().outcome().reason(), "agreement");
  EXPECT_EQ(ann.updates.back().outcome().winner(), "");
  EXPECT_FALSE(conduct().has_draw_offer());
  EXPECT_THAT(log(), ElementsAre("The Blue Scouts offered a draw.", "The Red Pickets accepted the draw."));
  EXPECT_TRUE(record_verifies());
}

TEST_F(Draws, LapseWhenTheOtherSideEndsItsTurn) {
  ASSERT_EQ(bargain("/draw", 0, "OFFER"), "ok");
  ASSERT_EQ(order(0, ending_the_turn), "accepted");
  EXPECT_EQ(conduct().draw_offer().side(), "blue");
  ASSERT_EQ(order(1, ending_the_turn), "accepted");
  EXPECT_EQ(bargain("/draw", 1, "ACCEPT"), "409 conflict");
}

TEST_F(Draws, AreOfferedOnceATurnBySide) {
  ASSERT_EQ(bargain("/draw", 0, "OFFER"), "ok");
  ASSERT_EQ(bargain("/draw", 1, "DECLINE"), "ok");
  EXPECT_EQ(bargain("/draw", 0, "OFFER"), "409 conflict");
  ASSERT_EQ(bargain("/draw", 1, "OFFER"), "ok");
  ASSERT_EQ(bargain("/draw", 1, "WITHDRAW"), "ok");
  EXPECT_THAT(log(), ElementsAre("The Blue Scouts offered a draw.", "The Red Pickets declined a draw.",
                                 "The Red Pickets offered a draw.", "The Red Pickets took back the offer of a draw."));
  for (const int seat : {0, 1}) ASSERT_EQ(order(seat, ending_the_turn), "accepted");
  EXPECT_EQ(bargain("/draw", 0, "OFFER"), "ok");
  EXPECT_EQ(bargain("/draw", 1, "OFFER"), "ok");
  EXPECT_EQ(reason(), "agreement") << "offers that cross agree";
}

TEST_F(Draws, AreNotForBotsStrangersOrMatchesOutOfPlay) {
  EXPECT_EQ(post("/draw", R"({"action": "OFFER_ACTION_OFFER"})", world.guest()), "403 forbidden");
  ASSERT_EQ(bargain("/draw", 0, "OFFER"), "ok");
  ASSERT_EQ(order(0, resigning), "accepted");
  EXPECT_EQ(bargain("/draw", 1, "ACCEPT"), "409 conflict");
  table = world.start_against("picket-line", "random");
  EXPECT_EQ(bargain("/draw", 0, "OFFER"), "409 conflict");
}

}  // namespace
}  // namespace bivouac::test
