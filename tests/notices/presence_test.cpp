// Being connected is not being there.
#include <fmt/format.h>

#include "tests/notices/office.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

void give_sign(Client& client) {
  client.send(R"({"sign": {}})");
  client.sync();
}

void stay_at_table(World& world, Client& client, std::chrono::minutes time) {
  for (auto left = time; left > 0min; --left) {
    give_sign(client);
    world.pass(1min);
  }
}

// Bob has the game open as his turn comes.
class OpenTab : public Office {
 protected:
  void SetUp() override {
    hook("bob", bob, "/me", R"("topics": {"turns": true})");
    play_turn(world, table, 0);
  }

  Table table = game(ann, bob);
  std::optional<Client> tab = Client::player(world, table, 1);
};

TEST_F(OpenTab, HoldsTheNoticeUntilThePlayerLeaves) {
  EXPECT_THAT(heard("bob", 5min), IsEmpty());
  tab.reset();
  EXPECT_THAT(heard("bob", 30s), ElementsAre(StartsWith("Your turn")));
  EXPECT_THAT(heard("bob", 1h), IsEmpty());
}

TEST_F(OpenTab, HoldsItForTenMinutesAfterTheLastSign) {
  stay_at_table(world, *tab, 30min);
  EXPECT_THAT(heard("bob", 9min - 1s), IsEmpty());
  EXPECT_THAT(heard("bob", 30s), ElementsAre(StartsWith("Your turn")));
  EXPECT_THAT(heard("bob", 1h), IsEmpty());
}

TEST_F(OpenTab, OfAProgramThatSendsNoSignsIsJudgedByItsOrdersAndNotItsPolling) {
  world.pass(8min);
  ASSERT_EQ(tab->sync().submit(R"({"endPhase": {}})"), "accepted");
  EXPECT_THAT(heard("bob", 9min), IsEmpty());
  tab->sync().suggest();
  EXPECT_THAT(heard("bob", 90s), ElementsAre(StartsWith("Your turn")));
}

TEST_F(OpenTab, ThatResumesByItselfAfterARestartHoldsNothing) {
  const std::uint32_t seen = tab->sync().seq();
  world.pass(1min);
  world.crash_and_restart();
  tab = Client::player(world, table, 1, seen);
  EXPECT_THAT(heard("bob", 30s), ElementsAre(StartsWith("Your turn")));
}

TEST_F(OpenTab, ThatIsForgottenHoldsNothingOnceAnotherDeviceLeaves) {
  EXPECT_THAT(heard("bob", 1h), SizeIs(1));
  play_turn(world, table, 1);
  play_turn(world, table, 0);
  EXPECT_THAT(heard("bob"), ElementsAre(StartsWith("Your turn")));
}

TEST_F(OpenTab, HoldsAnOfferUntilThePlayerLeavesWithoutAnswering) {
  ASSERT_EQ(world.post(table.route("/draw"), R"({"action": "OFFER_ACTION_OFFER"})", ann).verdict(), "ok");
  EXPECT_THAT(heard("bob", 1min), IsEmpty());
  tab.reset();
  EXPECT_THAT(heard("bob", 1h), testing::Contains(HasSubstr("offered a draw")));
}

using Reminders = Office;

TEST_F(Reminders, WaitForAPlayerWhoIsThereAndNotForATab) {
  hook("ann", ann, "/me", R"("topics": {"reminders": true})");
  const Client forgotten = Client::player(world, game(ann, bob, R"("clock": {"bankSeconds": 3600})"), 0);
  EXPECT_THAT(heard("ann", 46min), ElementsAre(HasSubstr("You have 15 minutes left")));

  Client watched = Client::player(world, game(ann, bob, R"("clock": {"bankSeconds": 3600})"), 0);
  stay_at_table(world, watched, 57min);
  EXPECT_THAT(heard("ann"), IsEmpty());
  EXPECT_THAT(heard("ann", 1min), ElementsAre(HasSubstr("You have 2 minutes left")));
}

// Bob plays on one server. Ann and a spectator are on another, and Ann has given the game a channel.
struct PlayersOnTwoServers {
  PlayersOnTwoServers() {
    const char* turns = R"("topics": {"turns": true})";
    std::ignore = add_hook(one, table.route(), table.tokens[0], hook_url("game"), turns).as<api::Channel>();
    play_turn(one, table, 0);
    one.pass(1s);
  }

  Postbag bag;
  std::shared_ptr<Site> site = std::make_shared<Site>();
  World one{bag.attached_to({.no_rate_limit = true, .dice_seed = 1}), site};
  World other{bag.attached_to({.no_rate_limit = true, .dice_seed = 1}), site};
  Table table = one.start("tippecanoe");
  Client bob = Client::player(other, table, 1);
};

TEST(SeveralServers, ASignOnOneHoldsANoticeOnAllAndLapsesWithItsServer) {
  for (const bool dies : {false, true}) {
    PlayersOnTwoServers site;
    std::ignore = add_hook(site.one, "/me", site.table.tokens[1], hook_url("bob")).as<api::Channel>();
    play_turn(site.other, site.table, 1);
    play_turn(site.one, site.table, 0);
    stay_at_table(site.one, site.bob, 12min);
    if (dies) {
      site.other.crash();
    } else {
      site.one.pass(8min);
    }
    EXPECT_THAT(site.bag.take(hook_url("bob")), IsEmpty());
    site.one.pass(2min);
    EXPECT_THAT(site.bag.take(hook_url("bob")), ElementsAre(HasSubstr("Your turn"))) << dies;
  }
}

TEST(NoticeSecrecy, ASignSendsNobodyAByteAndMovesNoSharedNotice) {
  const auto times_of_notices = [](bool gives_signs) {
    PlayersOnTwoServers site;
    Client enemy = Client::player(site.one, site.table, 0);
    Client spectator = Client::spectator(site.other, site.table);
    site.one.pass(1min);
    const std::string before = enemy.sync().bytes + spectator.sync().bytes;
    for (const auto wait : {5min, 15min, 15min}) {
      if (gives_signs) give_sign(site.bob);
      site.one.pass(wait);
    }
    EXPECT_EQ(enemy.sync().bytes + spectator.sync().bytes, before);
    return site.bag.attempts;
  };
  const auto without = times_of_notices(false);
  EXPECT_THAT(without, SizeIs(1));
  EXPECT_EQ(times_of_notices(true), without);
}

}  // namespace
}  // namespace bivouac::test
