// Retries, mail, several servers, and the real program against mocks.
#include <fmt/format.h>

#include "server/club/notices/queue.hpp"
#include "tests/notices/mocks.hpp"
#include "tests/notices/office.hpp"
#include "tests/rig/accounts.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using testing::StartsWith;

class Delivery : public Office {
 protected:
  // To every channel of Ann's, who is the first user.
  void announce(const std::string& subject, int times = 1) {
    world.app->request_context.store.transact<void>(
        [=, now = world.now()](ClubTables& tables) -> Result<> {
          for (int count = 0; count < times; ++count)
            queue_person_news(tables, 1, {Topic::results, subject, std::string(200, 'a'), "/"}, now);
          return {};
        },
        [](const Result<>& done) { EXPECT_TRUE(done); });
    world.settle();
  }

  std::vector<Millis> gaps() const {
    std::vector<Millis> between;
    for (std::size_t index = 1; index < bag.attempts.size(); ++index)
      between.push_back(bag.attempts[index] - bag.attempts[index - 1]);
    return between;
  }

  const SendResult down{SendResult::Status::failed, "It is down."};
};

TEST_F(Delivery, AFailureIsTriedAgainLessAndLessOftenAndAcrossARestart) {
  hook("ann", ann);
  bag.receipts.assign(4, down);
  announce("One");
  world.pass(12s);
  const api::Channel failing = channels(ann).channels(0);
  EXPECT_EQ(failing.failure(), "It is down.");
  EXPECT_EQ(Millis(failing.retry_at()), bag.attempts.back() + 10s);
  world.crash_and_restart();
  EXPECT_THAT(heard("ann", 1h), ElementsAre(StartsWith("One")));
  EXPECT_THAT(gaps(), ElementsAre(5s, 10s, 20s, 40s));
  EXPECT_EQ(channels(ann).channels(0).failure(), "");
}

TEST_F(Delivery, TriesComeAtLeastHourlyAndEndAfterThreeDays) {
  hook("ann", ann);
  bag.receipts.assign(1000, down);
  announce("One");
  world.pass(5 * 24h);
  EXPECT_EQ(std::ranges::max(gaps()), 1h);
  EXPECT_THAT(bag.attempts.back() - bag.attempts.front(), AllOf(testing::Gt(71h), testing::Le(72h)));
  EXPECT_EQ(rows("SELECT COUNT(*) FROM notices"), 0);
}

TEST_F(Delivery, A429HoldsEveryChannelAtThatUrlAndEvenATest) {
  const std::string id = hook("shared", ann);
  const std::string other = hook("shared", bob);
  bag.receipts = {{SendResult::Status::failed, "Slow down.", 10min}};
  announce("One");
  world.pass(1min);
  announce("Two");
  for (const auto& [channel, token] : {std::pair(id, ann), std::pair(other, bob)})
    EXPECT_EQ(world.post("/channels/" + channel + "/test", "", token).verdict(), "ok");
  EXPECT_THAT(heard("shared", 1h),
              testing::UnorderedElementsAre(AllOf(HasSubstr("One"), HasSubstr("Two")), HasSubstr("A test")));
  EXPECT_THAT(gaps(), ElementsAre(10min, 0s));
}

TEST_F(Delivery, ARemovedWebhookStopsUntilItIsTested) {
  const std::string id = hook("ann", ann);
  bag.receipts = {{SendResult::Status::gone, "It is gone."}};
  announce("One");
  world.pass(1min);
  announce("Two");
  world.pass(1h);
  EXPECT_THAT(bag.attempts, SizeIs(1));
  EXPECT_TRUE(channels(ann).channels(0).stopped());

  EXPECT_TRUE(world.post("/channels/" + id + "/test", "", ann).as<api::Channel>().testing());
  EXPECT_THAT(heard("ann"), ElementsAre(StartsWith("A test from Bivouac")));
  announce("Three");
  EXPECT_THAT(heard("ann"), ElementsAre(StartsWith("Three")));
}

TEST_F(Delivery, ARejectedMessageIsDroppedAndABusySenderIsNoFailure) {
  hook("ann", ann);
  bag.receipts = {{SendResult::Status::busy}, {SendResult::Status::rejected, "No."}};
  announce("One");
  world.pass(5500ms);
  EXPECT_EQ(channels(ann).channels(0).failure(), "");
  world.pass(1min);
  announce("Two");
  EXPECT_THAT(heard("ann"), ElementsAre(AllOf(StartsWith("Two"), Not(HasSubstr("One")))));
}

TEST_F(Delivery, AFloodIsSharedAmongPacedMessagesAndNoneIsLost) {
  hook("ann", ann);
  announce("Item", 50);
  std::ptrdiff_t items = 0;
  for (const std::string& text : heard("ann", 1min)) {
    EXPECT_LE(text.size(), 2000);
    items += std::ranges::count(text, 'I');
  }
  EXPECT_EQ(items, 50);
  EXPECT_THAT(gaps(), AllOf(SizeIs(testing::Lt(8)), testing::Each(2s)));
}

TEST_F(Delivery, MailBeginsWithAConfirmedAddressAndEndsWithOneClick) {
  const std::string cat = account(world, "cat");
  EXPECT_EQ(world.post("/me/channels", R"({"medium": "MEDIUM_MAIL"})", cat).verdict(), "409 conflict");
  confirm_address("cat", cat);
  EXPECT_EQ(channels(cat).channels(0).destination(), "cat@example.org");
  game(cat, bob);
  const std::string mail = mail_to("cat").at(0);
  EXPECT_THAT(mail, HasSubstr("List-Unsubscribe-Post: List-Unsubscribe=One-Click"));
  const std::string key = key_in(mail, "/api/v1/unsubscribe/");
  EXPECT_EQ(key_in(mail, "/unsubscribe#"), key);

  const Answer page = world.http("GET", "/api/v1/unsubscribe/" + key, {{"accept", "text/html,*/*"}}, "");
  EXPECT_EQ(page.status, 303);
  EXPECT_EQ(page.headers.get("location"), "../../../unsubscribe#" + key);
  EXPECT_EQ(world.get("/unsubscribe/" + key).verdict(), "ok");
  EXPECT_TRUE(channels(cat).channels(0).topics().turns()) << "mail filters open links";
  EXPECT_EQ(world.post("/unsubscribe/x" + key, "").verdict(), "404 not_found");
  game(cat, bob);
  EXPECT_EQ(world.post("/unsubscribe/" + key, "List-Unsubscribe=One-Click").verdict(), "ok");
  EXPECT_THAT(mail_to("cat"), IsEmpty());
  confirm_address("kit", cat);
  game(cat, bob);
  EXPECT_THAT(mail_to("kit"), IsEmpty()) << "a new address does not undo the choice";
}

TEST_F(Delivery, NoMailGoesToAnAddressThatWasRemovedOrNotYetConfirmed) {
  const std::string cat = mailed_account("cat");
  for (const char* address : {"", "kit@example.org"}) {
    const std::string change = fmt::format(R"({{"password": "{}", "mail": "{}"}})", usual_password, address);
    ASSERT_EQ(world.post("/me/mail", change, cat).verdict(), "ok");
  }
  game(cat, bob);
  world.pass(1h);
  for (const OutgoingMessage& message : bag.delivered) EXPECT_THAT(message.bytes, Not(HasSubstr("Your turn")));
  EXPECT_THAT(channels(cat).channels(0).failure(), HasSubstr("no confirmed address"));
}

TEST_F(Delivery, AQueuedMailIsRetriedAndThenLeavesTheDatabase) {
  mailed_account("cat");
  bag.receipts.assign(2, down);
  ASSERT_EQ(world.post("/accounts/recovery", R"({"nameOrMail": "cat"})").verdict(), "ok");
  world.settle();
  world.crash_and_restart();
  EXPECT_THAT(mail_to("cat"), ElementsAre(AllOf(HasSubstr("/recover#"), Not(HasSubstr("Unsubscribe")))));
  EXPECT_EQ(rows("SELECT COUNT(*) FROM letters"), 0);
}

TEST_F(Delivery, AMailWhoseLinkHasLapsedIsNotSent) {
  mailed_account("cat");
  bag.receipts.assign(1000, down);
  ASSERT_EQ(world.post("/accounts/recovery", R"({"nameOrMail": "cat"})").verdict(), "ok");
  world.pass(1h);
  bag.receipts.clear();
  EXPECT_THAT(mail_to("cat", 2h), IsEmpty());
  EXPECT_EQ(rows("SELECT COUNT(*) FROM letters"), 0);
}

TEST(SeveralServers, ANoticeGoesOnceKnowsEveryTableAndOutlivesItsServer) {
  Postbag bag;
  const auto site = std::make_shared<Site>();
  World one(bag.attached_to(), site);
  World other(bag.attached_to(), site);
  const Table table = one.start("tippecanoe");
  for (const std::string& token : table.tokens)
    std::ignore = add_hook(one, "/me", token, hook_url("both")).as<api::Channel>();
  {
    const Client elsewhere = Client::player(other, table, 1);
    other.settle();
    play_turn(one, table, 0);
    one.pass(1min);
    EXPECT_THAT(bag.attempts, IsEmpty());
  }
  play_turn(other, table, 1);
  one.pass(1min);
  EXPECT_THAT(bag.take(hook_url("both")), SizeIs(1));
  play_turn(one, table, 0);
  one.crash();
  other.pass(1min);
  EXPECT_THAT(bag.take(hook_url("both")), ElementsAre(HasSubstr("Your turn")));
}

TEST(RealProgram, SendsByMailAndWebhookAndLogsNeitherSecret) {
  const MockMailServer mail;
  const MockWebhook hook({"429 Slow\r\nRetry-After: 1"});
  Server server({"--smtp-url", mail.url(), "--smtp-user", MockMailServer::user, "--smtp-password",
                 MockMailServer::password, "--smtp-ca-file", mail.server.certificate_file(), "--mail-from",
                 "games@example.org", "--webhook-allow", "127.0.0.1"});
  const std::string sign_up = R"({"name": "Cat", "password": "powder and shot", "mail": "cat@example.org"})";
  const std::string cat = server.post("/accounts", sign_up).as<api::Session>().token();
  const std::string key = key_in(mail.messages.await(1).at(0).bytes, "/confirm#");
  ASSERT_EQ(server.post("/accounts/confirmation", R"({"key": ")" + key + R"("})", cat).verdict(), "ok");
  ASSERT_EQ(add_hook(server, "/me", cat, hook.url()).verdict(), "ok");
  const Table table = server.create("tippecanoe");
  ASSERT_EQ(server.sit(table, 0, cat).verdict(), "ok");
  ASSERT_EQ(server.sit(table, 1, table.tokens[0]).verdict(), "ok");
  server.restart();

  EXPECT_THAT(mail.messages.await(2).at(1).bytes, HasSubstr("Subject: Your turn at Tippecanoe"));
  EXPECT_THAT(hook.requests.await(2).at(1).body, HasSubstr("Your turn at Tippecanoe"));
  EXPECT_THAT(server.program->errors() + server.program->output(),
              AllOf(Not(HasSubstr(MockMailServer::password)), Not(HasSubstr("secret-path"))));
}

}  // namespace
}  // namespace bivouac::test
