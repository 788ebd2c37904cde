// Discord and Slack cannot be reached from a test, so these stand-ins keep to what the two have published: Discord's
// "API Reference", "Rate Limits", "Execute Webhook" and error codes, and Slack's errors for incoming webhooks.
#include <fmt/format.h>
#include <google/protobuf/struct.pb.h>

#include "server/club/notices/chat_formats.hpp"
#include "server/net/delivery/webhook.hpp"
#include "tests/notices/mocks.hpp"
#include "tests/notices/office.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

enum class ChatChannel { usual, busy, forum, archived, deleted };

const std::vector<NewsItem> some_news{{"Your turn", "Ann against Bob.", "https://club.example/m/a"}};

std::string text_field_of(const MockWebhook::Request& request, const std::string& name) {
  const auto json = from_json<google::protobuf::Struct>(request.body);
  return json.fields().contains(name) ? json.fields().at(name).string_value() : "";
}

std::string discord_answer(ChatChannel channel, const MockWebhook::Request& request) {
  const auto error = [](int status, int code) { return fmt::format("{} No\r\n\r\n{{\"code\": {}}}", status, code); };
  if (!request.head.contains("\r\nUser-Agent: DiscordBot (https://club.example/games, 1.2.3)"))
    return error(403, 40333);
  if (channel == ChatChannel::deleted || !request.head.contains("/webhooks/12/token")) return error(404, 10015);
  // Versions before 8 count in milliseconds, and so does a URL with none.
  if (channel == ChatChannel::busy) {
    return request.head.starts_with("POST /api/v10/") ? "429 Slow\r\nRetry-After: 2\r\n\r\n{\"retry_after\": 1.5}"
                                                      : "429 Slow\r\nRetry-After: 1500\r\n\r\n{\"retry_after\": 1500}";
  }
  if (text_field_of(request, "content").empty()) return error(400, 50006);
  if (channel == ChatChannel::forum && !request.head.contains("thread_id=")) return error(400, 220001);
  return request.head.contains("wait=true") ? "200 OK\r\n\r\n{\"id\": \"3\"}" : "204 No Content";
}

std::string slack_answer(ChatChannel channel, const MockWebhook::Request& request) {
  if (channel == ChatChannel::deleted) return "404 No\r\n\r\nchannel_not_found";
  if (channel == ChatChannel::archived) return "410 No\r\n\r\nchannel_is_archived";
  if (channel == ChatChannel::busy) return "429 Slow\r\nRetry-After: 30\r\n\r\nrate_limited";
  return text_field_of(request, "text").empty() ? "400 No\r\n\r\ninvalid_payload" : "200 OK\r\n\r\nok";
}

struct ChatPost {
  SendResult sent;
  std::string request_line;
};

ChatPost post_to_chat(decltype(discord_answer) answer, ChatChannel channel, const std::string& path,
                      const std::string& json) {
  const MockWebhook service(false, std::bind_front(answer, channel));
  const SendResult sent =
      post_to_webhook({false, service.url("127.0.0.1", path), json}, {.webhook_allow = {"127.0.0.1"}},
                      {parse_site_url("https://club.example/games/"), "1.2.3"}, false);
  const std::string head = service.requests.all().at(0).head;
  return {sent, head.substr(0, head.find(" HTTP/"))};
}

ChatPost post_to_discord(ChatChannel channel, const std::string& path = "/api/webhooks/12/token") {
  return post_to_chat(discord_answer, channel, path, discord_json(some_news));
}

ChatPost post_to_slack(ChatChannel channel, const std::string& path = "/services/T1/B2/token") {
  return post_to_chat(slack_answer, channel, path, slack_json(some_news));
}

TEST(Discord, IsCalledAtItsCurrentVersionAndAsItAsks) {
  for (const char* path : {"/api/webhooks/12/token", "/api/v6/webhooks/12/token", "/api/v10/webhooks/12/token#a"}) {
    const ChatPost post = post_to_discord(ChatChannel::usual, path);
    EXPECT_EQ(post.sent.status, SendResult::Status::delivered) << post.sent.cause;
    EXPECT_EQ(post.request_line, "POST /api/v10/webhooks/12/token?wait=true");
  }
  EXPECT_EQ(post_to_discord(ChatChannel::busy).sent.wait, 1500ms);
  EXPECT_EQ(post_to_discord(ChatChannel::deleted).sent.status, SendResult::Status::gone);
}

TEST(Discord, AForumChannelIsExplainedAndTheAdviceWorks) {
  EXPECT_THAT(post_to_discord(ChatChannel::forum).sent.cause,
              testing::AllOf(HasSubstr("forum"), HasSubstr("?thread_id=")));
  const ChatPost post = post_to_discord(ChatChannel::forum, "/api/webhooks/12/token?thread_id=7");
  EXPECT_EQ(post.sent.status, SendResult::Status::delivered);
  EXPECT_EQ(post.request_line, "POST /api/v10/webhooks/12/token?thread_id=7&wait=true");
}

TEST(Slack, ItsAnswersAreUnderstood) {
  EXPECT_EQ(post_to_slack(ChatChannel::usual).sent.status, SendResult::Status::delivered);
  EXPECT_EQ(post_to_slack(ChatChannel::busy).sent.wait, 30s);
  EXPECT_EQ(post_to_slack(ChatChannel::deleted).sent.status, SendResult::Status::gone);
  EXPECT_THAT(post_to_slack(ChatChannel::archived).sent.cause, HasSubstr("archived"));
  EXPECT_THAT(post_to_chat(slack_answer, ChatChannel::usual, "/a", discord_json(some_news)).sent.cause,
              HasSubstr("the other format"));
}

TEST(Slack, AUrlThatIsNotDiscordsIsCalledAsItWasGiven) {
  for (const std::string path : {"/services/T1/B2/token", "/api/webhooks/name/token", "/api/v1/hooks/12/token"})
    EXPECT_EQ(post_to_slack(ChatChannel::usual, path).request_line, "POST " + path);
}

using AskedPause = Office;

TEST_F(AskedPause, IsKeptExactlyAndGrowsIfItIsAskedForAgain) {
  hook("ann", ann);
  bag.receipts.assign(2, {SendResult::Status::failed, "Slow down.", 1500ms});
  game(ann, bob);
  world.pass(1min);
  ASSERT_EQ(bag.attempts.size(), 3);
  EXPECT_EQ(bag.attempts[1] - bag.attempts[0], 1500ms);
  EXPECT_EQ(bag.attempts[2] - bag.attempts[1], 3s);
}

}  // namespace
}  // namespace bivouac::test
