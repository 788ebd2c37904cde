// The fog lifts however a match ends.
#include "tests/umpire/bench.hpp"

namespace bivouac::test {
namespace {

class Endings : public InClub {
 protected:
  void end_by(const std::string& cause) {
    if (cause == "resignation") order(0, resigning);
    if (cause == "adjudication") rule("/umpire/verdict", R"({"verdict": "VERDICT_DRAW"})");
    if (cause == "agreement") {
      for (const int seat : {0, 1}) bargain("/draw", seat, "OFFER");
    }
    if (cause == "time") world.pass(2min);
    if (cause == "abandoned") world.pass(days(61));
    ASSERT_EQ(reason(), cause);
  }

  // Each has followed the updates, or joins now for all of them or for the whole view.
  void expect_all_shown(std::vector<Client>& viewers) {
    const int units = world.get("/scenarios/stoney-creek/view").as<api::View>().tabletop().units_size();
    for (Client& viewer : viewers) {
      EXPECT_TRUE(viewer.sync().view.tabletop().situation().all_shown());
      EXPECT_GE(viewer.view.tabletop().units_size(), units) << "some may have arrived";
    }
    world.crash_and_restart();
    for (const auto after : {std::optional<std::uint32_t>(), std::optional<std::uint32_t>(0)}) {
      EXPECT_THAT(Client::player(world, table, 1, after).view, SameAs(viewers[1].view));
      EXPECT_THAT(Client::spectator(world, table, "", after).view, SameAs(viewers[2].view));
    }
  }
};

TEST_F(Endings, OfEveryKindLiftTheFogForEveryViewer) {
  for (const std::string cause : {"resignation", "adjudication", "agreement", "time", "abandoned"}) {
    SCOPED_TRACE(cause);
    table = club.start("stoney-creek", {"Ann", "Bob"}, cause == "time" ? a_minute : "");
    auto viewers = seat_all(world, table);
    if (cause != "agreement") set_up(viewers);
    viewers.push_back(Client::spectator(world, table));
    end_by(cause);
    expect_all_shown(viewers);
    EXPECT_TRUE(record_verifies());
  }
}

TEST_F(Endings, ThatLeftTheFogDownStillVerifyButNotOnesThatShowSomethingElse) {
  table = club.start("stoney-creek");
  end_by("resignation");
  auto record = world.get(table.route("/record")).as<api::Record>();
  auto& last = *record.mutable_steps()->rbegin()->mutable_told();
  last[0].mutable_update()->mutable_changes()->mutable_tabletop()->mutable_units()->RemoveLast();
  EXPECT_FALSE(verify_record(record, world.catalog));
  for (api::Record::Told& told : last) told.mutable_update()->mutable_changes()->clear_game();
  EXPECT_THAT(verify_record(record, world.catalog).value_or(""), HasSubstr("play out as recorded"));
}

}  // namespace
}  // namespace bivouac::test
