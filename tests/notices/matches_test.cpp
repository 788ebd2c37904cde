// What a match's players and channels are told, and when.
#include <fmt/format.h>
#include <google/protobuf/struct.pb.h>

#include <set>

#include "server/club/notices/wording.hpp"
#include "tests/notices/office.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

using MatchNotices = Office;

constexpr const char* only_reminders = R"("topics": {"reminders": true})";

TEST_F(MatchNotices, AnAbsentPlayerHearsOfTheStartEachTurnAndTheResult) {
  hook("ann", ann);
  hook("bob", bob);
  const Table table = game(ann, bob);
  const std::string rest = "\nAnn (First Nations) against Bob (Americans).";
  const std::string link = "\nhttp://127.0.0.1:8080/m/" + table.id();
  EXPECT_THAT(heard("ann"), ElementsAre("Your turn at Tippecanoe" + rest + link));
  EXPECT_THAT(heard("bob"), ElementsAre("Tippecanoe has begun" + rest + link));

  play_turn(world, table, 0);
  EXPECT_THAT(heard("bob"), ElementsAre("Your turn at Tippecanoe" + rest + " Turn 1." + link));
  EXPECT_THAT(heard("ann"), IsEmpty());

  Client::player(world, table, 1).submit(R"({"resign": {}})");
  EXPECT_THAT(heard("ann"), ElementsAre(StartsWith("You won at Tippecanoe")));
  EXPECT_THAT(heard("bob"), IsEmpty()) << "he was at the table";
}

TEST_F(MatchNotices, NothingGoesToSomeoneAtTheTableOrWhoGetsThereAtOnce) {
  hook("ann", ann);
  hook("bob", bob);
  const Table table = game(ann, bob);
  world.pass(2s);
  std::vector<Client> players = seat_all(world, table);
  world.pass(10s);
  play_on(players, 60);
  players[0].submit(R"({"resign": {}})");
  world.pass(1h);
  EXPECT_THAT(bag.attempts, IsEmpty());
}

TEST_F(MatchNotices, ATurnIsQueuedWithItsOrderOrNotAtAll) {
  const Table table = game(ann, bob);
  hook("bob", bob, "/me", R"("topics": {"turns": true})");
  Client player = Client::player(world, table, 0);
  while (player.awaited()) {
    world.fault = [] { return Fault::commit_fails; };
    EXPECT_EQ(player.submit(R"({"endPhase": {}})"), "unavailable");
    world.fault = [] { return Fault::none; };
    EXPECT_EQ(rows("SELECT COUNT(*) FROM notices"), 0);
    ASSERT_EQ(player.submit(R"({"endPhase": {}})"), "accepted");
  }
  world.crash_and_restart(1min);
  EXPECT_THAT(heard("bob", 1h), ElementsAre(StartsWith("Your turn")));
}

TEST_F(MatchNotices, ATurnThatHasPassedIsNotToldLate) {
  hook("ann", ann);
  bag.receipts = {{SendResult::Status::failed, "down", 1h}};
  const Table table = game(ann, bob);
  world.pass(1min);
  ASSERT_EQ(bag.attempts.size(), 1);
  play_turn(world, table, 0);
  EXPECT_THAT(heard("ann", 2h), IsEmpty());
}

TEST_F(MatchNotices, AReminderComesADayBeforeTheDeadlineAndOnlyOnce) {
  hook("ann", ann, "/me", only_reminders);
  game(ann, bob, week_clock);
  EXPECT_THAT(heard("ann", 6 * 24h - 1min), IsEmpty());
  EXPECT_THAT(heard("ann", 2min), ElementsAre(AllOf(StartsWith("Your time is running out at Tippecanoe"),
                                                    HasSubstr("left, until Fri 22 Jan 2027, 08:00 UTC."))));
  EXPECT_THAT(heard("ann", 23h), IsEmpty());
}

TEST_F(MatchNotices, AShortBankIsRemindedAtAQuarterAndAVeryShortOneNever) {
  hook("ann", ann, "/me", only_reminders);
  game(ann, bob, R"("clock": {"bankSeconds": 599})");
  game(ann, bob, R"("clock": {"bankSeconds": 600})");
  EXPECT_THAT(heard("ann", 449s), IsEmpty());
  EXPECT_THAT(heard("ann", 1h), ElementsAre(AllOf(HasSubstr("You have 2 minutes left"), Not(HasSubstr("\n\n")))));
}

TEST_F(MatchNotices, AnOutageMovesTheReminderWithTheDeadline) {
  hook("ann", ann, "/me", only_reminders);
  game(ann, bob, R"("clock": {"bankSeconds": 3600})");
  world.pass(5min);
  world.crash_and_restart(2h);
  EXPECT_THAT(heard("ann", 39min), IsEmpty());
  EXPECT_THAT(heard("ann", 2min), ElementsAre(HasSubstr("minutes left")));
}

TEST_F(MatchNotices, AChannelAddedInMidTurnIsRemindedAndAPlayedTurnIsNot) {
  const Table waiting = game(ann, bob, R"("clock": {"bankSeconds": 3600})");
  const Table played = game(ann, bob, R"("clock": {"bankSeconds": 3600})");
  hook("ann", ann, "/me", only_reminders);
  hook("game", bob, waiting.route(), only_reminders);
  world.pass(1min);
  play_turn(world, played, 0);
  EXPECT_THAT(heard("ann", 43min), IsEmpty());
  EXPECT_THAT(heard("ann", 2min), ElementsAre(AllOf(HasSubstr(waiting.id()), Not(HasSubstr(played.id())))));
  EXPECT_THAT(heard("game"), ElementsAre(StartsWith("Time is running out for Ann (First Nations)")));
}

TEST_F(MatchNotices, ALossOnTimeIsToldToBoth) {
  hook("ann", ann, "/me", R"("topics": {"results": true})");
  hook("bob", bob, "/me", R"("topics": {"results": true})");
  game(ann, bob, R"("clock": {"bankSeconds": 60})");
  EXPECT_THAT(heard("ann", 2min), ElementsAre(AllOf(StartsWith("You lost"), HasSubstr("ran out of time"))));
  EXPECT_THAT(heard("bob"), ElementsAre(StartsWith("You won")));
}

TEST_F(MatchNotices, ARematchIsAnInvitation) {
  const Table table = game(ann, bob);
  Client::player(world, table, 1).submit(R"({"resign": {}})");
  hook("ann", ann);
  hook("bob", bob);
  const auto rematch = world.post(table.route("/rematch"), "{}", bob).as<api::MatchInfo>();
  EXPECT_THAT(heard("ann"), ElementsAre(AllOf(StartsWith("You are invited to play"), HasSubstr(rematch.id()))));
  EXPECT_THAT(heard("bob"), IsEmpty());
}

TEST_F(MatchNotices, OffersAndPausesAreToldAndAPauseHoldsTheReminder) {
  const Table table = game(ann, bob, R"("clock": {"bankSeconds": 3600})");
  hook("ann", ann);
  hook("bob", bob);
  const auto ask = [&](const char* what, const char* action, const std::string& token) {
    ASSERT_EQ(world.post(table.route(what), fmt::format(R"({{"action": "OFFER_ACTION_{}"}})", action), token).verdict(),
              "ok");
  };
  ask("/draw", "OFFER", ann);
  EXPECT_THAT(heard("bob"), ElementsAre(HasSubstr("draw")));
  ask("/pause", "OFFER", ann);
  ask("/pause", "WITHDRAW", ann);
  EXPECT_THAT(heard("bob"), IsEmpty());
  EXPECT_THAT(heard("ann"), IsEmpty());

  ask("/pause", "OFFER", ann);
  ask("/pause", "ACCEPT", bob);
  EXPECT_THAT(heard("ann", 3h), ElementsAre(HasSubstr("pause")));
  for (const std::string& token : {ann, bob}) ASSERT_EQ(world.post(table.route("/resume"), "", token).verdict(), "ok");
  EXPECT_THAT(heard("ann", 50min), ElementsAre(HasSubstr("Your turn"), HasSubstr("running out")));
}

TEST_F(MatchNotices, TwoOffersAreBothTold) {
  const Table table = game(ann, bob);
  hook("bob", bob);
  for (const char* offer : {"/draw", "/pause"})
    ASSERT_EQ(world.post(table.route(offer), R"({"action": "OFFER_ACTION_OFFER"})", ann).verdict(), "ok");
  EXPECT_THAT(heard("bob", 1h), ElementsAre(AllOf(HasSubstr("offered a draw"), HasSubstr("asked to pause"))));
}

TEST_F(MatchNotices, AGuestsRunningGameReachesTheAccountThatTheyMakeOrJoin) {
  game(ann, bob, week_clock);
  game(bob, ann, week_clock);
  confirm_address("Ann", account(world, "Ann", ann));
  mailed_account("cat");
  const std::string log_in = fmt::format(R"({{"name": "cat", "password": "{}"}})", usual_password);
  ASSERT_EQ(world.post("/accounts/log-in", log_in, bob).verdict(), "ok");
  world.pass(6 * 24h + 1h);
  for (const char* name : {"Ann", "cat"})
    EXPECT_THAT(mail_to(name), testing::Contains(HasSubstr("Subject: Your time is running out"))) << name;
}

TEST_F(MatchNotices, AStalledGameIsToldOfAWeekBeforeItIsArchived) {
  hook("bob", bob, "/me", only_reminders);
  const Table table = game(ann, bob);
  EXPECT_THAT(heard("bob", 53 * 24h - 1h), IsEmpty());
  EXPECT_THAT(heard("bob", 2h), ElementsAre(AllOf(HasSubstr("will be archived"), HasSubstr("within 7 days"))));
  ASSERT_EQ(world.post(table.route("/keep"), "", bob).verdict(), "ok");
  EXPECT_THAT(heard("bob", 52 * 24h), IsEmpty());
  EXPECT_THAT(heard("bob", 2 * 24h), ElementsAre(HasSubstr("will be archived")));
}

TEST_F(MatchNotices, AGamesChannelNamesTheSideAndGoesWithTheResult) {
  const Table table = game(ann, bob);
  hook("game", ann, table.route());
  hook("quiet", ann, table.route(), R"("topics": {})");
  play_turn(world, table, 0);
  EXPECT_THAT(heard("game"), ElementsAre(StartsWith("Bob (Americans) to play at Tippecanoe")));
  Client::player(world, table, 1).submit(R"({"resign": {}})");
  EXPECT_THAT(heard("game"), ElementsAre(StartsWith("Ann (First Nations) won at Tippecanoe")));
  EXPECT_EQ(rows("SELECT COUNT(*) FROM channels"), 0);
  EXPECT_EQ(add_hook(world, table.route(), ann, hook_url("late")).verdict(), "409 conflict");
}

TEST_F(MatchNotices, ATeamsSeatsAreCalledPhaseByPhaseAndItsGameOnlyOnce) {
  const Table table = world.start("tippecanoe", R"("teams": [{"side": "first-nations", "players": 2}])");
  const auto teams_turn = [&] { return world.get(table.route()).as<api::MatchInfo>().awaited(0) == "first-nations"; };
  while (teams_turn())
    ASSERT_EQ(Client::player(world, table, 0).submit(R"({"endPhase": {"forAll": true}})"), "accepted");
  for (const int seat : {0, 2}) hook("team", table.tokens[seat]);
  hook("game", table.tokens[1], table.route());
  play_turn(world, table, 1);
  EXPECT_THAT(heard("team"), Not(IsEmpty()));
  Texts later;
  while (teams_turn()) {
    for (const int seat : {0, 2}) {
      if (Client player = Client::player(world, table, seat); player.awaited()) player.submit(R"({"endPhase": {}})");
      std::ranges::move(heard("team"), std::back_inserter(later));
    }
  }
  EXPECT_THAT(later, AllOf(Not(IsEmpty()), testing::Each(StartsWith("Your turn"))));
  EXPECT_THAT(heard("game"), ElementsAre(HasSubstr("(First Nations) to play"), HasSubstr("(Americans) to play")));
}

// Twins that differ only in a hidden move.
TEST(NoticeSecrecy, AHiddenOrderChangesNoByteAndNoTime) {
  const auto told = [](bool moves) {
    Postbag bag;
    World world(bag.attached_to({.no_rate_limit = true, .dice_seed = 1, .bot_pace_ms = 0}));
    const Table table =
        world.start("stoney-creek", R"("clock": {"bankSeconds": 3600}, "options": {"alarm_by_turn": 4})");
    std::ignore = add_hook(world, "/me", table.tokens[1], hook_url("enemy")).as<api::Channel>();
    std::ignore = add_hook(world, table.route(), table.tokens[1], hook_url("game")).as<api::Channel>();
    for (const int seat : {1, 0}) {
      Client player = Client::player(world, table, seat);
      if (player.awaited()) player.submit(player.suggest().at(0));
    }
    {
      Client british = Client::player(world, table, 0);
      if (moves) {
        EXPECT_EQ(british.submit(step_back(british.view, 1)), "accepted");
      }
      world.pass(1min);
      while (british.awaited()) british.submit(R"({"endPhase": {}})");
    }
    world.pass(3h);
    std::multiset<std::string> bytes;
    for (const char* name : {"enemy", "game"}) {
      for (const std::string& json : bag.take(hook_url(name))) {
        std::string text = from_json<google::protobuf::Struct>(json).fields().at("text").string_value();
        while (text.contains(table.id())) text.erase(text.find(table.id()), table.id().size());
        bytes.insert(name + text);
      }
    }
    return std::pair(bytes, bag.attempts);
  };
  const auto still = told(false);
  EXPECT_GE(still.first.size(), 4);
  EXPECT_EQ(told(true), still);
}

TEST_F(MatchNotices, NamesStayTextInMailAndWebhooks) {
  const std::string cat = mailed_account("cat");
  hook("cat", cat);
  for (const char* name : {"<img src=x onerror=alert(1)>", "=1+1", "@everyone"}) game(cat, world.guest(name));
  EXPECT_THAT(heard("cat"),
              ElementsAre(AllOf(HasSubstr("&lt;img src=x"), HasSubstr("=1+1"), Not(HasSubstr("@everyone")))));
  EXPECT_THAT(
      mail_to("cat"),
      ElementsAre(AllOf(HasSubstr("Subject: Your turn at Tippecanoe, and 2 more\r\n"), HasSubstr("text/plain"),
                        HasSubstr("against <img src=x onerror=alert(1)> ("), HasSubstr("against @everyone ("))));
}

TEST_F(MatchNotices, GuestsWithNoChannelsLeaveNoRowAndNoJob) {
  std::vector<Client> players = seat_all(world, game(ann, bob, week_clock));
  play_on(players, 100);
  EXPECT_EQ(rows("SELECT COUNT(*) FROM notices"), 0);
  EXPECT_EQ(rows("SELECT COUNT(*) FROM chores WHERE kind = 'channel'"), 0);
}

TEST(NoticeWording, ASpanHasItsTwoLargestUnits) {
  EXPECT_EQ(span_in_words(59s), "less than a minute");
  EXPECT_EQ(span_in_words(61s), "1 minute");
  EXPECT_EQ(span_in_words(23h + 59min), "23 hours 59 minutes");
  EXPECT_EQ(span_in_words(24h + 59min), "1 day");
  EXPECT_EQ(span_in_words(49h), "2 days 1 hour");
}

}  // namespace
}  // namespace bivouac::test
