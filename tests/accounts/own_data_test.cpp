// Export and deletion.
#include "bivouac/v1/personal_data.pb.h"
#include "tests/accounts/office.hpp"

namespace bivouac::test {
namespace {

class OwnData : public AccountOffice {
 protected:
  // Zenobia, who has an account, holds the first seat.
  Table match_of_zenobia(const std::string& settings = "") {
    Table table = world.start("picket-line", settings);
    table.tokens[0] = token_in(log_in("Zenobia", usual_password, table.tokens[0]));
    return table;
  }

  void say(const Table& table, int seat, const std::string& text) {
    Client speaker = Client::player(world, table, seat);
    speaker.send(fmt::format(R"({{"chat": {{"text": "{}"}}}})", text));
    speaker.sync();
  }

  api::MatchInfo info(const Table& table) { return world.get(table.route()).as<api::MatchInfo>(); }

  const std::string address = "queen@example.org";
  const std::string zenobia = account_with_mail("Zenobia", address);
};

TEST_F(OwnData, TheExportHasWhatIsTheCallersAndNothingElse) {
  const Table table = match_of_zenobia();
  const Table others = world.start("picket-line");
  say(table, 0, "For Palmyra");
  say(table, 1, "For Rome");
  const std::string token = api_token(zenobia, "My bot");

  const Answer answer = world.get("/me/export", zenobia);
  const auto data = answer.as<api::PersonalData>();
  EXPECT_EQ(data.account().mail(), address);
  EXPECT_EQ(data.devices_size(), 2);
  EXPECT_EQ(data.api_tokens(0).name(), "My bot");
  ASSERT_EQ(data.matches_size(), 1);
  ASSERT_EQ(data.chat_size(), 1);
  EXPECT_EQ(data.chat(0).match(), table.id());
  EXPECT_EQ(data.chat(0).line().text(), "For Palmyra");
  for (const std::string& secret : {others.id(), zenobia, token, std::string("argon2")})
    EXPECT_THAT(answer.body, Not(HasSubstr(secret)));
  EXPECT_EQ(world.get("/me/export", table.tokens[1]).as<api::PersonalData>().chat(0).line().text(), "For Rome");
}

TEST_F(OwnData, DeletionLeavesNoTraceOfTheNameAddressOrChat) {
  const Table finished = match_of_zenobia();
  say(finished, 0, "For Palmyra");
  say(finished, 1, "For Rome");
  Client::player(world, finished, 1).submit(R"({"resign": {}})");
  world.post(finished.route("/rematch"), "", finished.tokens[1]);
  match_of_zenobia();
  api_token(zenobia, "Palmyrene bot");
  ask_recovery("Zenobia");
  const std::vector<std::string> traces{"Zenobia", "zenobia", address, "Palmyr", "argon2"};
  for (const std::string& trace : traces) ASSERT_TRUE(all_that_is_stored().contains(trace)) << trace;

  EXPECT_EQ(erase(zenobia).verdict(), "ok");
  const std::string stored = all_that_is_stored();
  for (const std::string& trace : traces) EXPECT_FALSE(stored.contains(trace)) << trace;
  EXPECT_THAT(names_in(finished), ElementsAre("Deleted player", "Bob"));
  const auto chat = Client::player(world, finished, 1).sync().chat;
  ASSERT_EQ(chat.size(), 2);
  EXPECT_EQ(chat[1].text(), "For Rome");
  EXPECT_EQ(world.get(finished.route("/record")).verdict(), "ok");
}

TEST_F(OwnData, DeletionNeedsThePasswordEndsAllAccessAndFreesTheName) {
  const Table table = match_of_zenobia();
  Client socket = Client::player(world, table, 0);
  EXPECT_EQ(erase(zenobia, other_password).verdict(), "403 forbidden");
  EXPECT_EQ(erase(zenobia).verdict(), "ok");
  EXPECT_EQ(socket.read_to_close(), "1008 unauthorized");
  EXPECT_EQ(log_in("Zenobia").verdict(), "401 unauthorized");
  EXPECT_THAT(matches_of(account(world, "Zenobia")), IsEmpty());
}

TEST_F(OwnData, DeletionResignsGamesInPlayAndCallsOffTheRest) {
  const Table playing = match_of_zenobia();
  Client bob = Client::player(world, playing, 1);
  const Table waiting{world.post("/matches", R"({"scenario": "picket-line"})", zenobia).as<api::MatchInfo>()};
  const Table for_others{world.post("/matches", R"({"scenario": "picket-line"})", zenobia).as<api::MatchInfo>()};
  world.sit(for_others, 0, world.guest());
  erase(zenobia);
  ASSERT_TRUE(bob.sync().ended());
  EXPECT_EQ(bob.updates.back().outcome().reason(), "resignation");
  EXPECT_EQ(bob.updates.back().outcome().winner(), playing.info.seats(1).side());
  EXPECT_EQ(info(waiting).outcome().reason(), "abandoned");
  EXPECT_EQ(world.sit(for_others, 1, world.guest()).as<api::MatchInfo>().stage(), api::STAGE_PLAYING);
}

TEST_F(OwnData, AGuestNeedsNoPassword) {
  const Table table = world.start("picket-line");
  EXPECT_EQ(world.post("/me/deletion", "", table.tokens[1]).verdict(), "ok");
  EXPECT_EQ(who_is(table.tokens[1]), "401 unauthorized");
  EXPECT_THAT(names_in(table), ElementsAre("Ann", "Deleted player"));
}

TEST_F(OwnData, ADeletionThatACrashCutsShortIsFinishedAfterIt) {
  const Table table = match_of_zenobia();
  say(table, 0, "For Palmyra");
  world.pass(1min);
  fail_once_deleted(world);
  erase(zenobia);
  world.fault = [] { return Fault::none; };
  world.crash_and_restart();
  ASSERT_THAT(names_in(table), ElementsAre("Zenobia", "Bob"));
  world.pass(1min);
  EXPECT_EQ(info(table).outcome().reason(), "resignation");
  EXPECT_FALSE(all_that_is_stored().contains("Palmyra"));
}

TEST_F(OwnData, InATeamTheSeatPassesToABotUntilTheLastPersonGoes) {
  const Table table = world.start("tippecanoe", R"("teams": [{"side": "first-nations", "players": 2}])");
  ASSERT_EQ(erase(table.tokens[0]).verdict(), "ok");
  EXPECT_EQ(info(table).seats(0).bot(), "regular");
  EXPECT_EQ(info(table).stage(), api::STAGE_PLAYING);
  ASSERT_EQ(erase(table.tokens[2]).verdict(), "ok");
  EXPECT_EQ(info(table).outcome().winner(), "american");
}

}  // namespace
}  // namespace bivouac::test
