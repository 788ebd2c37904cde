// Mail addresses, and recovering a lost log-in.
#include "server/club/accounts/throttle.hpp"
#include "tests/accounts/office.hpp"
#include "tests/rig/consequences.hpp"

namespace bivouac::test {
namespace {

class Recovering : public testing::WithParamInterface<Arrival>, public AccountOffice {
 protected:
  Recovering() : AccountOffice({.public_url = "https://games.example.org"}, GetParam()) {}

  Answer use(const std::string& key, const std::string& password = other_password) {
    return world.post("/accounts/recovery/use", json_of({{"key", key}, {"newPassword", password}}));
  }

  std::string ask_for_key() {
    ask_recovery("Ann");
    return mailed_key(anns_address);
  }

  api::Account account_of(const std::string& token) { return world.get("/me/account", token).as<api::Account>(); }
};

INSTANTIATE_TEST_SUITE_P(Arrivals, Recovering, either_arrival());

TEST_P(Recovering, AMailedLinkSetsANewPasswordOnceAndEndsAllOtherAccess) {
  const std::string old = account_with_mail("Ann", anns_address);
  const std::string script = api_token(old);
  EXPECT_EQ(ask_recovery("ANN@example.org").verdict(), "ok");
  const auto mail = letters(anns_address);
  ASSERT_THAT(mail, ElementsAre(HasSubstr("https://games.example.org/recover#")));
  EXPECT_EQ(log_in("Ann").verdict(), "ok") << "asking changes nothing";

  world.crash_and_restart();
  const std::string key = key_in(mail[0]);
  EXPECT_EQ(world.post("/accounts/recovery/preview", json_of({{"key", key}})).as<api::RecoveryPreview>().name(), "Ann");
  EXPECT_EQ(use(key, "short").verdict(), "400 bad_request");
  EXPECT_EQ(who_is(token_in(use(key))), "Ann");
  EXPECT_THAT(letters(anns_address), ElementsAre(HasSubstr("The password of the account")));
  EXPECT_EQ(use(key).verdict(), "403 forbidden");
  EXPECT_EQ(who_is(old), "401 unauthorized");
  EXPECT_EQ(who_is(script), "401 unauthorized");
  EXPECT_EQ(log_in("Ann").verdict(), "401 unauthorized");
  EXPECT_EQ(log_in("Ann", other_password).verdict(), "ok");
}

TEST_P(Recovering, ALinkLastsAnHour) {
  account_with_mail("Ann", anns_address);
  const std::string first = ask_for_key();
  world.pass(1min);
  const std::string second = ask_for_key();
  world.pass(59min);
  EXPECT_EQ(use(first).verdict(), "403 forbidden");
  EXPECT_EQ(use(second).verdict(), "ok");
}

TEST_P(Recovering, TheAnswerDoesNotTellWhetherAnAddressIsKnown) {
  account_with_mail("Ann", anns_address);
  const Answer unknown = ask_recovery("nobody@example.org");
  for (int asked = 0; asked < mails_to_address.burst + 3; ++asked) {
    const Answer known = ask_recovery(anns_address);
    EXPECT_EQ(std::tie(known.status, known.body), std::tie(unknown.status, unknown.body));
  }
  EXPECT_EQ(letters(anns_address).size(), mails_to_address.burst);
  EXPECT_THAT(letters("nobody@example.org"), IsEmpty());
  EXPECT_EQ(ask_recovery("a\\u0000b").verdict(), "ok");
}

TEST_P(Recovering, EachAccountAtASharedAddressGetsItsOwnLink) {
  account_with_mail("Ann", anns_address);
  account_with_mail("Bob", anns_address);
  ask_recovery(anns_address);
  std::vector<std::string> names;
  for (const std::string& letter : letters(anns_address)) names.push_back(who_is(token_in(use(key_in(letter)))));
  EXPECT_THAT(names, testing::UnorderedElementsAre("Ann", "Bob"));
}

TEST_P(Recovering, AConfirmedAddressLogsInWhicheverOfItsAccountsHasThePassword) {
  account_with_mail("Ann", anns_address);
  sign_up("Bob", {{"mail", anns_address}, {"password", other_password}});
  EXPECT_EQ(log_in(anns_address, other_password).verdict(), "401 unauthorized");
  confirm(mailed_key(anns_address));
  sign_up(anns_address, {{"password", "quite another"}});
  EXPECT_EQ(who_is(token_in(log_in(" ANN@example.org"))), "Ann");
  EXPECT_EQ(who_is(token_in(log_in(anns_address, other_password))), "Bob");
  EXPECT_EQ(who_is(token_in(log_in(anns_address, "quite another"))), anns_address);
}

TEST_P(Recovering, LoggingInDoesNotTellWhetherAnAddressIsKnownAndGivesNoMoreGuesses) {
  account_with_mail("Ann", anns_address);
  const Answer unknown = log_in("nobody@example.org");
  for (int guess = 0; guess <= guesses_of_source.burst; ++guess) {
    const Answer known = log_in(anns_address, other_password);
    EXPECT_EQ(std::tie(known.status, known.body), std::tie(unknown.status, unknown.body));
  }
  EXPECT_EQ(log_in(anns_address).verdict(), "401 unauthorized");
  EXPECT_EQ(log_in("Ann").verdict(), "429 rate_limited");
}

TEST_P(Recovering, ANewPasswordSaysBeforehandWhatWillGo) {
  const std::string token = token_in(sign_up("Ann", {{"mail", anns_address}}));
  const std::string phone = token_in(log_in("Ann"));
  const std::string script = api_token(token);
  EXPECT_THAT(foretold(world, "/me/password", "", token),
              ElementsAre(HasSubstr("ann@example.org is not confirmed yet, and will be forgotten"),
                          "1 other device will be logged out."));
  EXPECT_EQ(who_is(phone), "Ann") << "asking changes nothing";
  EXPECT_EQ(account_of(token).pending_mail(), anns_address);

  const std::string change = json_of({{"password", usual_password}, {"newPassword", other_password}});
  ASSERT_EQ(world.post("/me/password", change, token).verdict(), "ok");
  EXPECT_EQ(who_is(phone), "401 unauthorized");
  EXPECT_EQ(who_is(script), "Ann");
  EXPECT_EQ(account_of(token).pending_mail(), "");
  EXPECT_THAT(foretold(world, "/me/password", "", token), IsEmpty());
}

TEST_P(Recovering, AnAddressIsUsedOnlyOnceItIsConfirmed) {
  const std::string token = token_in(sign_up("Ann", {{"mail", anns_address}}));
  const std::string key = mailed_key(anns_address);
  EXPECT_EQ(account_of(token).pending_mail(), anns_address);
  ask_recovery("Ann");
  EXPECT_THAT(letters(anns_address), IsEmpty());
  EXPECT_EQ(use(key).verdict(), "403 forbidden") << "a link serves only its own purpose";
  EXPECT_EQ(confirm(key).verdict(), "ok");
  EXPECT_EQ(confirm(key).verdict(), "403 forbidden");
  EXPECT_EQ(account_of(token).mail(), anns_address);
  EXPECT_EQ(account_of(token).pending_mail(), "");
}

TEST_P(Recovering, ANewAddressNeedsThePasswordAndTheOldOneIsTold) {
  const std::string token = account_with_mail("Ann", anns_address);
  const std::string fresh = "new@example.org";
  EXPECT_EQ(world.post("/me/mail", json_of({{"mail", fresh}}), token).verdict(), "403 forbidden");
  EXPECT_EQ(change_mail(token, "a@example.org\\r\\nBcc: b@example.org").verdict(), "400 bad_request");
  EXPECT_EQ(change_mail(token, fresh).as<api::Account>().mail(), anns_address);
  const std::string sent_to_old = ask_for_key();
  EXPECT_EQ(confirm(mailed_key(fresh)).verdict(), "ok");
  EXPECT_THAT(letters(anns_address), ElementsAre(HasSubstr("has changed")));
  EXPECT_EQ(use(sent_to_old).verdict(), "403 forbidden");

  EXPECT_EQ(change_mail(token, "").as<api::Account>().mail(), "");
  ask_recovery(fresh);
  EXPECT_THAT(letters(fresh), ElementsAre(HasSubstr("has changed")));
}

TEST_P(Recovering, ANewPasswordEndsTheLinksThatWereAskedForBeforeIt) {
  const std::string token = account_with_mail("Ann", anns_address);
  change_mail(token, "thief@example.org");
  const std::string key = ask_for_key();
  world.post("/me/password", json_of({{"password", usual_password}, {"newPassword", "quite another"}}), token);
  EXPECT_THAT(letters(anns_address), ElementsAre(HasSubstr("The password")));
  EXPECT_EQ(use(key).verdict(), "403 forbidden");
  EXPECT_EQ(confirm(mailed_key("thief@example.org")).verdict(), "403 forbidden");
}

TEST_P(Recovering, NobodyCanFloodAnAddressWithConfirmations) {
  for (int count = 0; count < mails_to_address.burst; ++count)
    ASSERT_EQ(sign_up(fmt::format("Pest {}", count), {{"mail", anns_address}}).verdict(), "ok");
  EXPECT_EQ(sign_up("Pest", {{"mail", "ANN@example.org"}}).verdict(), "429 rate_limited");
  world.pass(mails_to_address.refill);
  EXPECT_EQ(sign_up("Pest", {{"mail", anns_address}}).verdict(), "ok");
}

TEST(WithoutAMailServer, NoAddressIsTakenAndTheHostIsNamed) {
  World world;
  EXPECT_FALSE(world.get("/accounts").as<api::AccountPolicy>().mail());
  const std::string request = json_of({{"name", "Ann"}, {"password", usual_password}, {"mail", anns_address}});
  EXPECT_EQ(world.post("/accounts", request).verdict(), "409 conflict");
  EXPECT_THAT(world.post("/accounts/recovery", json_of({{"nameOrMail", "Ann"}})).message(), HasSubstr("host"));
}

}  // namespace
}  // namespace bivouac::test
