#include "server/club/accounts/accounts.hpp"
#include "tests/accounts/office.hpp"

namespace bivouac::test {
namespace {

using SigningUp = AccountOffice;

TEST_F(SigningUp, AGuestBecomesTheAccountAndPlaysOn) {
  const Table table = world.start("picket-line");
  auto players = seat_all(world, table);
  EXPECT_EQ(account(world, "Annabel", table.tokens[0]), table.tokens[0]);
  EXPECT_TRUE(world.get("/me", table.tokens[0]).as<api::Me>().account());
  EXPECT_EQ(play_on(players, 2), 2);
  EXPECT_EQ(players[1].sync().match.seats(0).name(), "Annabel");

  world.crash_and_restart();
  Table elsewhere = table;
  elsewhere.tokens[0] = token_in(log_in("Annabel"));
  EXPECT_THAT(matches_of(elsewhere.tokens[0]), ElementsAre(table.id()));
  EXPECT_EQ(Client::player(world, elsewhere, 0).submit(R"({"resign": {}})"), "accepted");
}

TEST_F(SigningUp, EndsAGuestsResumeLinkAndAllowsNoOther) {
  const std::string token = world.guest("Ann");
  const std::string link = world.post("/me/resume-link", "", token).body;
  account(world, "Ann", token);
  EXPECT_EQ(world.post("/sessions", link).verdict(), "401 unauthorized");
  EXPECT_EQ(world.post("/me/resume-link", "", token).verdict(), "409 conflict");
  EXPECT_EQ(sign_up("Second", {}, token).verdict(), "409 conflict");
}

TEST_F(SigningUp, ANameMayBeInAnyScript) {
  for (const char* name : {"李小龍", "Ἀλέξανδρος", "Александр", "صلاح الدين", "שמעון", "शिवाजी", "이순신", "Zoë", "Zoe",
                           "<img src=x onerror=alert(1)>", "=1+1", "Robert'); DROP TABLE users"}) {
    EXPECT_EQ(who_is(token_in(sign_up(name))), name);
    EXPECT_EQ(who_is(token_in(log_in(name))), name);
  }
}

TEST_F(SigningUp, ALookAlikeIsRefusedAndLogsInAsTheOriginal) {
  const Fields pairs{{"Ann", "aNN"},          {"Renée", "Rene\\u0301e"},        {"Straße", "STRASSE"},
                     {"Bob", "Ｂｏｂ"},       {"Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"},         {"Kit", "K\\u200bit"},
                     {"Mary Jo", "Mary  Jo"}, {"Poe", "\\u0420\\u043e\\u0435"}, {"한", "\\u1112\\u1161\\u11ab"}};
  for (const auto& [name, twin] : pairs) {
    account(world, name);
    const Answer refused = sign_up(twin);
    EXPECT_EQ(refused.verdict(), "409 conflict") << twin;
    EXPECT_THAT(refused.message(), HasSubstr(name));
    EXPECT_EQ(who_is(token_in(log_in(twin))), name);
  }
}

TEST_F(SigningUp, ANameMustBeOneThatCanBeSeenAndIsNobodyElses) {
  for (const char* name : {"", "...", "\\u2800", "a\\nb", "a\\u0000b", "deleted PLAYER", "Ann (Guest)"})
    EXPECT_EQ(sign_up(name).verdict(), "400 bad_request") << name;
  EXPECT_EQ(sign_up(std::string(40, 'n')).verdict(), "ok");
  EXPECT_EQ(sign_up(std::string(41, 'n')).verdict(), "413 too_large");
}

TEST_F(SigningUp, AGuestCannotPassForAnAccount) {
  const std::string early = world.guest("ANN");
  account(world, "Ann");
  EXPECT_EQ(who_is(early), "ANN (guest)");
  EXPECT_THAT(names_in(world.start("picket-line")), ElementsAre("Ann (guest)", "Bob"));
  EXPECT_EQ(world.post("/me", json_of({{"name", "ann"}}), world.guest()).as<api::Me>().name(), "ann (guest)");
}

TEST_F(SigningUp, APasswordHasEightToTwoHundredCharactersAndIsNotTheName) {
  const auto with = [&](const std::string& name, const std::string& password) {
    return sign_up(name, {{"password", password}}).verdict();
  };
  EXPECT_EQ(with("A", "ééééééé"), "400 bad_request");
  EXPECT_EQ(with("A", "éééééééé"), "ok");
  EXPECT_EQ(with("B", std::string(201, 'p')), "413 too_large");
  EXPECT_EQ(with("B", std::string(200, 'p')), "ok");
  EXPECT_EQ(with("Tecumseh", "TECUMSEH"), "400 bad_request");
}

TEST_F(SigningUp, OfTwoWhoAskForOneNameAtOnceOneGetsIt) {
  std::vector<bool> made;
  for (const char* name : {"Ann", "ANN"}) {
    const auto request = from_json<api::SignUpRequest>(json_of({{"name", name}, {"password", usual_password}}));
    world.app->accounts->sign_up({}, request,
                                 [&](const Result<api::Session>& got) { made.push_back(got.has_value()); });
  }
  world.settle();
  EXPECT_THAT(made, testing::UnorderedElementsAre(true, false));
}

TEST_F(SigningUp, AFailedCommitLeavesNothingBehind) {
  const std::string guest = world.guest("Ann");
  world.fault = [] { return Fault::commit_fails; };
  EXPECT_EQ(sign_up("Annabel", {{"mail", anns_address}}, guest).verdict(), "503 unavailable");
  world.fault = [] { return Fault::none; };
  EXPECT_EQ(who_is(guest), "Ann");
  EXPECT_THAT(letters(anns_address), IsEmpty());
  EXPECT_EQ(sign_up("Annabel", {}, guest).verdict(), "ok");
}

class InviteOnly : public AccountOffice {
 protected:
  InviteOnly() : AccountOffice({.no_rate_limit = true, .accounts = {.sign_up = SignUp::invite}}) {}

  Fields invite(int uses) { return {{"invite", hosts_key({LinkPurpose::invite, 0, "", world.now() + 1h, uses})}}; }
};

TEST_F(InviteOnly, TurnsAwayWhoeverHasNoInviteButLetsGuestsPlay) {
  EXPECT_TRUE(world.get("/accounts").as<api::AccountPolicy>().invite_only());
  const Table table = world.start("picket-line");
  EXPECT_EQ(sign_up("Annabel", {}, table.tokens[0]).verdict(), "403 forbidden");
  EXPECT_EQ(sign_up("Annabel", {{"invite", "made-up"}}).verdict(), "403 forbidden");
  EXPECT_EQ(who_is(table.tokens[0]), "Ann");
  EXPECT_EQ(log_in("Annabel").verdict(), "401 unauthorized");
}

TEST_F(InviteOnly, AnInviteMakesSoManyAccountsUntilItExpires) {
  const Fields twice = invite(2);
  EXPECT_EQ(sign_up("Ann", twice).verdict(), "ok");
  EXPECT_EQ(sign_up("Ann", twice).verdict(), "409 conflict") << "and that costs no use";
  EXPECT_EQ(sign_up("Bob", twice).verdict(), "ok");
  EXPECT_EQ(sign_up("Cy", twice).verdict(), "403 forbidden");

  const Fields many = invite(10);
  world.pass(1h - 1ms);
  EXPECT_EQ(sign_up("Cy", many).verdict(), "ok");
  world.pass(1ms);
  EXPECT_EQ(sign_up("Di", many).verdict(), "403 forbidden");
}

}  // namespace
}  // namespace bivouac::test
