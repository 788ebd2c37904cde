// The real sender, against mocks on loopback.
#include <gmock/gmock.h>

#include <cstdlib>
#include <ranges>

#include "server/net/delivery/curl_sender.hpp"
#include "server/net/delivery/smtp.hpp"
#include "server/net/delivery/webhook.hpp"
#include "tests/notices/mocks.hpp"

namespace bivouac::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;
using Status = SendResult::Status;
using Tls = MailServerWays::Tls;
using namespace std::chrono_literals;

NoticeSettings settings_for(const MockMailServer& mock) {
  return {.smtp_url = mock.url(),
          .smtp_user = MockMailServer::user,
          .smtp_password = MockMailServer::password,
          .mail_from = "games@example.org",
          .smtp_ca_file = mock.server.certificate_file()};
}

OutgoingMessage a_mail() { return {true, "ann@example.org", "Subject: a\r\n\r\n.\r\nb\r\n"}; }
SendResult mail_through(const NoticeSettings& settings) { return send_by_smtp(a_mail(), settings, {}, false); }
SendResult post_to(const std::string& url, std::vector<std::string> allowed = {"127.0.0.1"}) {
  return post_to_webhook({false, url, R"({"text":"a"})"}, {.webhook_allow = std::move(allowed)}, {}, false);
}

// A loop that only collects what other threads post to it.
class Letterbox final : public Loop {
 public:
  [[nodiscard]] Millis now() const override { return {}; }
  [[nodiscard]] SteadyTime steady_now() const override { return {}; }
  [[nodiscard]] Micros busy_time() const override { return {}; }
  [[nodiscard]] Timer after(Millis /*delay*/, std::function<void()> /*then*/) override { return {}; }
  void post(std::function<void()> then) override { posted.add(std::move(then)); }
  void offload(std::function<void()> /*work*/, std::function<void()> /*then*/) override {
    ADD_FAILURE() << "the pool is the bots'";
  }
  void offload_long(std::function<void()> work, std::function<void()> then) override { offload(work, then); }

  Inbox<std::function<void()>> posted;
};

TEST(Smtp, LogsInAndSendsUnderEitherKindOfTls) {
  for (const Tls tls : {Tls::starttls, Tls::implicit}) {
    const MockMailServer mock({.tls = tls});
    ASSERT_EQ(mail_through(settings_for(mock)).status, Status::delivered);
    const auto message = mock.messages.all().at(0);
    EXPECT_TRUE(message.under_tls);
    EXPECT_EQ(message.recipient, "<ann@example.org>");
    EXPECT_THAT(message.bytes, StartsWith("Subject: a\r\n\r\n..\r\nb")) << "a lone dot does not end the mail";
  }
}

TEST(Smtp, ThePasswordIsKeptFromAServerThatCannotProveItself) {
  const auto kept_from = [](const MailServerWays& ways, bool trusted) {
    const MockMailServer mock(ways);
    NoticeSettings settings = settings_for(mock);
    if (!trusted) settings.smtp_ca_file.clear();
    EXPECT_EQ(mail_through(settings).status, Status::failed);
    EXPECT_EQ(mock.server.connections(), 1);
    EXPECT_THAT(mock.commands.all(), Not(Contains(StartsWith("AUTH"))));
  };
  kept_from({.tls = Tls::none}, true);
  kept_from({.certified_as = "DNS:other.example"}, true);
  kept_from({.tls = Tls::starttls}, false);
  kept_from({.tls = Tls::implicit}, false);
}

TEST(Smtp, OnlyARefusalOfTheMailItselfIsFinal) {
  const auto status_at = [](const MailServerWays& ways, const char* password = MockMailServer::password) {
    const MockMailServer mock(ways);
    NoticeSettings settings = settings_for(mock);
    settings.smtp_password = password;
    return mail_through(settings).status;
  };
  EXPECT_EQ(status_at({}, "wrong"), Status::failed);
  EXPECT_EQ(status_at({.recipient_reply = "451 later"}), Status::failed);
  EXPECT_EQ(status_at({.message_reply = "452 full"}), Status::failed);
  EXPECT_EQ(status_at({.recipient_reply = "550 nobody"}), Status::rejected);
  EXPECT_EQ(status_at({.message_reply = "554 spam"}), Status::rejected);
  EXPECT_EQ(status_at({.recipient_reply = "550 5.1.1 User unknown in relay recipient table"}), Status::rejected);
  EXPECT_EQ(status_at({.recipient_reply = "550-5.1.1 No such\r\n550 5.1.1 mailbox"}), Status::rejected);
  for (const char* about_us : {"553 5.7.1 Not yours", "550 5.1.0 Unknown", "504 5.5.2 Give a full name",
                               "554 5.7.1 Denied", "550 Sender verify failed", "550-Not without\r\n550 authentication"})
    EXPECT_EQ(status_at({.recipient_reply = about_us}), Status::failed) << about_us;
  EXPECT_EQ(status_at({.message_reply = "554 Rejected: the address is not verified"}), Status::failed);
}

TEST(Smtp, LogsInByPasswordWhateverElseIsOfferedAndOtherwiseAsItCan) {
  for (const auto& [offered, used] :
       {std::pair("GSSAPI NTLM CRAM-MD5 PLAIN LOGIN", "AUTH PLAIN"), std::pair("CRAM-MD5", "AUTH CRAM-MD5")}) {
    const MockMailServer mock({.mechanisms = offered});
    EXPECT_EQ(mail_through(settings_for(mock)).status, Status::delivered) << offered;
    EXPECT_THAT(mock.commands.all(), Contains(StartsWith("AUTH")).Times(1));
    EXPECT_THAT(mock.commands.all(), Contains(used));
  }
}

TEST(Smtp, GreetsWithAFullDomainName) {
  const auto greeting = [](const char* site, const char* path) {
    const MockMailServer mock;
    NoticeSettings settings = settings_for(mock);
    settings.smtp_url += path;
    send_by_smtp(a_mail(), settings, {parse_site_url(site)}, false);
    return mock.commands.all().at(0);
  };
  EXPECT_EQ(greeting("https://club.example/games", ""), "EHLO club.example");
  EXPECT_EQ(greeting("http://192.168.1.20:8080", "/"), "EHLO example.org");
  EXPECT_EQ(greeting("http://attic", ""), "EHLO example.org");
  EXPECT_EQ(greeting("", ""), "EHLO example.org");
  EXPECT_EQ(greeting("https://club.example", "/out.example"), "EHLO out.example");
}

TEST(Smtp, ARelayWithoutTlsMustBeAskedFor) {
  const MockMailServer mock({.tls = Tls::none, .needs_log_in = false});
  NoticeSettings settings{.smtp_url = mock.url(), .mail_from = "games@example.org"};
  EXPECT_EQ(mail_through(settings).status, Status::failed);
  settings.smtp_without_tls = true;
  EXPECT_EQ(mail_through(settings).status, Status::delivered);
}

TEST(Webhook, PostsJson) {
  const MockWebhook mock;
  ASSERT_EQ(post_to(mock.url()).status, Status::delivered);
  const auto request = mock.requests.all().at(0);
  EXPECT_THAT(request.head, StartsWith("POST /hooks/secret-path "));
  EXPECT_THAT(request.head, HasSubstr("Content-Type: application/json"));
  EXPECT_EQ(request.body, R"({"text":"a"})");
}

TEST(Webhook, TheGuardRefusesTheAddressBehindANameBeforeAnySocketIsOpened) {
  const MockWebhook mock;
  for (const char* host : {"127.0.0.1", "localhost", "[::ffff:127.0.0.1]", "2130706433"}) {
    const SendResult sent = post_to(mock.url(host), {});
    EXPECT_EQ(sent.status, Status::rejected) << host;
    EXPECT_THAT(sent.cause, HasSubstr("loopback")) << host;
  }
  EXPECT_EQ(mock.server.connections(), 0);
}

TEST(Webhook, FollowsNeitherARedirectNorAProxyVariable) {
  const MockWebhook elsewhere;
  const MockWebhook mock({"307 Moved\r\nLocation: " + elsewhere.url()});
  setenv("http_proxy", ("http://127.0.0.1:" + elsewhere.server.port()).c_str(), 1);
  unsetenv("no_proxy");
  unsetenv("NO_PROXY");
  EXPECT_EQ(post_to(mock.url()).status, Status::rejected);
  unsetenv("http_proxy");
  EXPECT_EQ(mock.requests.all().size(), 1);
  EXPECT_EQ(elsewhere.server.connections(), 0);
}

TEST(Webhook, ChecksTheCertificate) {
  const MockWebhook mock({}, true);
  EXPECT_THAT(post_to(mock.url()).cause, HasSubstr("certificate"));
  EXPECT_THAT(mock.requests.all(), IsEmpty());
}

TEST(Webhook, ReadsEachServicesAnswersAndRepeatsNoneOfTheirWords) {
  const std::vector<std::tuple<std::string, Status, Millis>> cases{
      {"200 OK\r\n\r\n" + std::string(100'000, 'a'), Status::delivered, 0s},
      {"429 Slow\r\nRetry-After: 30", Status::failed, 30s},
      {"429 Slow\r\nRetry-After: 1\r\n\r\n{\"message\": \"inner\", \"retry_after\": 1.25}", Status::failed, 1250ms},
      {"429 Slow\r\nRetry-After: soon\r\n\r\n{\"retry_after\": -5}", Status::failed, 0s},
      {"429 Slow\r\n\r\n{\"retry_after\": 1e300}", Status::failed, 7 * 24h},
      {"503 inner\r\nRetry-After: 9\r\n\r\ninner", Status::failed, 9s},
      {"400 Bad\r\n\r\ninner", Status::rejected, 0s},
      {"404 Unknown", Status::gone, 0s},
      {"410 Archived", Status::gone, 0s},
  };
  for (const auto& [answer, status, wait] : cases) {
    const MockWebhook mock({answer});
    const SendResult sent = post_to(mock.url());
    EXPECT_EQ(sent.status, status) << answer.substr(0, 50);
    EXPECT_EQ(sent.wait, wait) << answer.substr(0, 50);
    EXPECT_THAT(sent.cause, Not(HasSubstr("inner")));
  }
}

TEST(NoticeFlags, AWrongOneIsNamed) {
  const auto fault_in = [](const NoticeSettings& settings) -> std::string {
    try {
      check_notice_settings(settings);
      return "none";
    } catch (const std::runtime_error& error) {
      return error.what();
    }
  };
  const std::string url = "smtp://mail.invalid";
  const std::string from = "games@example.org";
  EXPECT_EQ(fault_in({}), "none");
  EXPECT_EQ(fault_in({url, "me", "pw", from}), "none");
  EXPECT_THAT(fault_in({.mail_from = from}), HasSubstr("needs --smtp-url"));
  EXPECT_THAT(fault_in({"mail.invalid", "", "", from}), StartsWith("--smtp-url"));
  EXPECT_THAT(fault_in({"smtp://me:pw@mail.invalid", "", "", from}),
              testing::AllOf(StartsWith("--smtp-url"), Not(HasSubstr("pw"))));
  EXPECT_THAT(fault_in({url}), StartsWith("--mail-from"));
  EXPECT_THAT(fault_in({url, "me", "", from}), HasSubstr("go together"));
  EXPECT_THAT(fault_in({url, "me", "pw", from, "", true}), StartsWith("--smtp-without-tls"));
  EXPECT_THAT(fault_in({url, "", "", from, "missing.pem"}), StartsWith("--smtp-ca-file"));
  EXPECT_THAT(fault_in({.webhook_allow = {"chat.invalid"}}), StartsWith("--webhook-allow"));
}

TEST(CurlSender, SilentServersHoldUpNeitherOtherMessagesNorTheEnd) {
  const MockMailServer silent_mail({.message_reply = ""});
  const MockWebhook hook({""});
  NoticeSettings settings = settings_for(silent_mail);
  settings.webhook_allow = {"127.0.0.1"};
  Letterbox loop;
  auto sender = make_sender(loop, settings, {});
  std::vector<Status> statuses;
  const auto note = [&](const SendResult& sent) { statuses.push_back(sent.status); };

  for (int count = 0; count < 5; ++count) sender->send(a_mail(), note);
  sender->send({false, hook.url(), "{}"}, note);
  std::ignore = silent_mail.messages.await(4);
  std::ignore = hook.requests.await(1);
  sender->send({false, hook.url(), "{}"}, note);
  loop.posted.await(1).at(0)();
  EXPECT_THAT(statuses, testing::ElementsAre(Status::busy, Status::delivered));

  sender.reset();
  for (const auto& late : loop.posted.all() | std::views::drop(1)) late();
  EXPECT_EQ(statuses.size(), 2);
}

TEST(CurlSender, StoppingBreaksOffATransferBeforeItsTimeLimit) {
  const MockWebhook hook({""});
  std::atomic<bool> stopping = false;
  const std::jthread stopper([&] { stopping = !hook.requests.await(1).empty(); });
  EXPECT_THAT(post_to_webhook({false, hook.url(), "{}"}, {.webhook_allow = {"127.0.0.1"}}, {}, stopping).cause,
              HasSubstr("aborted"));
}

}  // namespace
}  // namespace bivouac::test
