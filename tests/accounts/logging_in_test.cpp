#include "server/club/accounts/accounts.hpp"
#include "tests/accounts/office.hpp"

namespace bivouac::test {
namespace {

using LoggingIn = AccountOffice;

TEST_F(LoggingIn, NeedsTheRightPasswordInAnyNormalForm) {
  sign_up("Ann", {{"password", "café au lait"}});
  EXPECT_EQ(log_in("Ann", "Café au lait").verdict(), "401 unauthorized");
  EXPECT_EQ(log_in("Ann", "").verdict(), "401 unauthorized");
  EXPECT_EQ(log_in("Ann", "café au lait\\u0000").verdict(), "401 unauthorized");
  EXPECT_EQ(log_in("Nobody", "café au lait").verdict(), "401 unauthorized");
  EXPECT_EQ(who_is(token_in(log_in(" Ann ", "cafe\\u0301 au lait"))), "Ann");
}

TEST_F(LoggingIn, BringsAGuestsGamesAndChatIntoTheAccount) {
  account(world, "Annabel");
  Table table = world.start("picket-line");
  const std::string guest = table.tokens[0];
  Client as_guest = Client::player(world, table, 0);
  as_guest.send(R"({"chat": {"text": "Good luck"}})");
  as_guest.sync();
  const auto waiting = world.post("/matches", R"({"scenario": "picket-line"})", guest).as<api::MatchInfo>();

  table.tokens[0] = token_in(log_in("Annabel", usual_password, guest));
  EXPECT_THAT(matches_of(table.tokens[0]), ElementsAre(waiting.id(), table.id()));
  EXPECT_THAT(names_in(table), ElementsAre("Annabel", "Bob"));
  EXPECT_EQ(world.get("/matches/" + waiting.id(), table.tokens[0]).as<api::MatchInfo>().seats(0).invite(),
            waiting.seats(0).invite());
  EXPECT_THAT(world.get("/me/export", table.tokens[0]).body, HasSubstr("Good luck"));
  EXPECT_EQ(who_is(guest), "401 unauthorized");
  EXPECT_THAT(as_guest.read_to_close(), testing::StartsWith("1008"));
  auto players = seat_all(world, table);
  EXPECT_EQ(play_on(players, 4), 4);
}

TEST_F(LoggingIn, LeavesTheGuestAloneIfAskedOrIfItFails) {
  account(world, "Annabel");
  const Table table = world.start("picket-line");
  EXPECT_EQ(log_in("Annabel", other_password, table.tokens[0]).verdict(), "401 unauthorized");
  const std::string apart =
      fmt::format(R"({{"name": "Annabel", "password": "{}", "leaveGuestGames": true}})", usual_password);
  EXPECT_THAT(matches_of(token_in(world.post("/accounts/log-in", apart, table.tokens[0]))), IsEmpty());
  EXPECT_THAT(matches_of(table.tokens[0]), ElementsAre(table.id()));
}

TEST_F(LoggingIn, NeverSwallowsAnotherAccount) {
  const Table table = world.start("picket-line");
  account(world, "Ann", table.tokens[0]);
  account(world, "Cy");
  EXPECT_THAT(matches_of(token_in(log_in("Cy", usual_password, table.tokens[0]))), IsEmpty());
  EXPECT_THAT(matches_of(table.tokens[0]), ElementsAre(table.id()));
}

TEST_F(LoggingIn, AGuestsManyGamesAllArriveThoughTheServerDies) {
  const std::string owner = account(world, "Annabel");
  const std::string guest = world.guest();
  for (int match = 0; match < 120; ++match) world.post("/matches", R"({"scenario": "picket-line"})", guest);
  ASSERT_EQ(log_in("Annabel", usual_password, guest).verdict(), "ok");
  ASSERT_LT(matches_of(owner).size(), 120);
  world.crash_and_restart();
  world.pass(10s);
  EXPECT_EQ(matches_of(owner).size(), 120);
}

TEST_F(LoggingIn, SecretsAreStoredOnlyAsHashes) {
  const std::string token = account_with_mail("Annabel", anns_address);
  ask_recovery("Annabel");
  const std::vector secrets{usual_password, token, token_in(log_in("Annabel")), api_token(token),
                            mailed_key(anns_address)};
  const std::string stored = all_that_is_stored();
  EXPECT_THAT(stored, HasSubstr("$argon2id$"));
  for (const std::string& secret : secrets) EXPECT_FALSE(stored.contains(secret)) << secret;
}

TEST(Hashing, IsArgon2idAtFullCostAndNotDoneInTheCall) {
  World world;
  Passwords passwords(world, false);
  std::string hash;
  passwords.hash(usual_password, [&](const Result<std::string>& made) { hash = made.value(); });
  EXPECT_EQ(hash, "");
  world.settle();
  EXPECT_THAT(hash, testing::StartsWith("$argon2id$v=19$m=65536,t=2,p=1$"));
}

TEST(Hashing, OnlySoManyWait) {
  World world;
  Passwords passwords(world, true);
  std::size_t asked = 0;
  std::size_t hashed = 0;
  std::optional<Problem> refusal;
  for (; !refusal && asked < 2 * max_hashes_waiting; ++asked) {
    passwords.hash(usual_password, [&](const Result<std::string>& made) {
      if (!made) refusal = made.error();
      hashed += made ? 1 : 0;
    });
  }
  world.settle();
  ASSERT_TRUE(refusal);
  EXPECT_EQ(refusal->code, Code::rate_limited);
  EXPECT_GT(hashed, max_hashes_waiting);
  EXPECT_EQ(hashed, asked - 1);
}

class Guessing : public AccountOffice {
 protected:
  Guessing() : AccountOffice({}), owner(account_with_mail("Ann", anns_address)) {}

  void guess_from(const std::string& peer, int times) {
    world.peer = peer;
    for (int guess = 0; guess < times; ++guess) ASSERT_EQ(log_in("Ann", other_password).verdict(), "401 unauthorized");
  }

  void exhaust_strangers() {
    for (int stranger = 0; stranger < guesses_of_strangers.burst; ++stranger)
      guess_from(fmt::format("198.51.100.{}", stranger), 1);
    world.peer = "203.0.113.1";
  }

  const std::string home = world.peer;
  const std::string owner;
};

TEST_F(Guessing, AnAddressGetsSoManyTriesWhichARestartDoesNotGiveBack) {
  guess_from("198.51.100.1", guesses_of_source.burst);
  world.crash_and_restart();
  const Answer refused = log_in("ANN");
  EXPECT_EQ(refused.verdict(), "429 rate_limited") << "even the right password, or the refusal would be an oracle";
  EXPECT_THAT(refused.message(), HasSubstr("3 minutes"));
  world.pass(guesses_of_source.refill);
  guess_from("198.51.100.1", 1);
  EXPECT_EQ(log_in("Ann").verdict(), "429 rate_limited");
}

TEST_F(Guessing, OneStrangerShutsOutOnlyThemselves) {
  guess_from("198.51.100.1", guesses_of_source.burst);
  for (int more = 0; more < guesses_of_strangers.burst; ++more) ASSERT_EQ(log_in("Ann").status, 429);
  account(world, "Bob");
  EXPECT_EQ(log_in("Bob").verdict(), "ok");
  world.peer = "203.0.113.1";
  EXPECT_EQ(log_in("Ann").verdict(), "ok");
}

TEST_F(Guessing, ManyStrangersShareOneCountWhichSparesAddressesThatTheOwnerHasUsed) {
  exhaust_strangers();
  EXPECT_EQ(log_in("Ann").verdict(), "429 rate_limited");
  world.peer = home;
  EXPECT_EQ(log_in("Ann").verdict(), "ok");
  world.pass(guesses_of_strangers.refill);
  guess_from("203.0.113.1", 1);
}

TEST_F(Guessing, TheRightPasswordClearsTheCount) {
  for (int round = 0; round < 2; ++round) {
    guess_from(home, guesses_of_source.burst - 1);
    EXPECT_EQ(log_in("Ann").verdict(), "ok");
  }
}

TEST_F(Guessing, GuessesSentTogetherAreAllCounted) {
  std::map<Code, int> answers;
  const auto request = from_json<api::LogInRequest>(json_of({{"name", "Ann"}, {"password", other_password}}));
  for (int guess = 0; guess < guesses_of_source.burst + 5; ++guess) {
    world.app->accounts->log_in({.address = "198.51.100.1"}, request,
                                [&](const Result<api::Session>& got) { ++answers[got.error().code]; });
  }
  world.settle();
  EXPECT_EQ(answers[Code::unauthorized], guesses_of_source.burst);
  EXPECT_EQ(answers[Code::rate_limited], 5);
}

TEST_F(Guessing, ADeviceThatIsLoggedInCannotGuessFreelyEither) {
  for (int guess = 0; guess < guesses_of_source.burst; ++guess)
    ASSERT_EQ(erase(owner, other_password).verdict(), "403 forbidden");
  EXPECT_EQ(erase(owner).verdict(), "429 rate_limited");
}

TEST_F(Guessing, RecoveryGetsTheOwnerPastIt) {
  exhaust_strangers();
  ask_recovery("Ann");
  const std::string request = json_of({{"key", mailed_key(anns_address)}, {"newPassword", "quite another"}});
  EXPECT_EQ(world.post("/accounts/recovery/use", request).verdict(), "ok");
  EXPECT_EQ(log_in("Ann", "quite another").verdict(), "ok");
}

}  // namespace
}  // namespace bivouac::test
