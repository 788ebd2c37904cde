#include <gmock/gmock.h>
#include <google/protobuf/struct.pb.h>

#include "server/club/notices/chat_formats.hpp"
#include "server/club/notices/mail.hpp"
#include "tests/rig/host.hpp"

namespace bivouac::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

std::string json_text(const std::string& json, const std::string& field) {
  return from_json<google::protobuf::Struct>(json).fields().at(field).string_value();
}

std::string mail_with(const std::string& subject, const std::string& body) {
  return mail_bytes({"games@example.org", "ann@example.org", subject, body, "id1"}, Millis(1'800'000'000'000));
}

TEST(MailFormat, APlainMailIsWrittenPlainly) {
  EXPECT_EQ(mail_with("Your turn", "One\nTwo"),
            "From: Bivouac <games@example.org>\r\nTo: <ann@example.org>\r\nSubject: Your turn\r\n"
            "Date: Fri, 15 Jan 2027 08:00:00 +0000\r\nMessage-ID: <id1@example.org>\r\n"
            "Auto-Submitted: auto-generated\r\nMIME-Version: 1.0\r\nContent-Type: text/plain; charset=utf-8\r\n"
            "Content-Transfer-Encoding: 7bit\r\n\r\nOne\r\nTwo\r\n");
}

TEST(MailFormat, ASubjectCanNeitherAddAHeaderNorBeDecodedTwice) {
  EXPECT_THAT(mail_with("a\r\nBcc: b", ""), HasSubstr("Subject: a  Bcc: b\r\n"));
  EXPECT_THAT(mail_with("=?a?=", ""), HasSubstr("Subject: =?UTF-8?Q?=3D=3Fa=3F=3D?=\r\n"));
}

TEST(MailFormat, OtherScriptsAreEncodedInShortLinesOfWholeCharacters) {
  std::string name = "a";
  for (int count = 0; count < 40; ++count) name += "語";
  const std::string mail = mail_with(name, "=1+1 é \r\n" + name);
  EXPECT_THAT(mail, HasSubstr("=9E?=\r\n =?UTF-8?Q?=E8"));
  EXPECT_THAT(mail, HasSubstr("quoted-printable\r\n\r\n=3D1+1 =C3=A9 =0D\r\na=E8"));
  std::istringstream lines(mail);
  for (std::string line; std::getline(lines, line);) EXPECT_LE(line.size(), 77) << line;
}

TEST(MailFormat, AnAddressIsOneMailboxAndNothingElse) {
  EXPECT_EQ(checked_mail_address(" Ann.O'Neil+war@Example.ORG "), "Ann.O'Neil+war@example.org");
  for (const char* bad : {"", "ann", "@example.org", "ann@", "a@b@example.org", "a b@example.org", "a..b@example.org",
                          "ann@example.org>\r\nRCPT TO:<bob@example.org", "a,b@example.org", "é@example.org"})
    EXPECT_FALSE(checked_mail_address(bad)) << bad;
  const std::string longest = "a@" + std::string(max_mail_address_bytes - 2, 'b');
  EXPECT_TRUE(checked_mail_address(longest));
  EXPECT_FALSE(checked_mail_address(longest + "b"));
}

TEST(ChatFormats, DiscordGetsNoMentionMarkupOrLinkFromAUser) {
  const std::string json = discord_json({{"@everyone", "<@1> **a** [b](https://c.example) \"\\\n# d", "https://e/f"}});
  EXPECT_EQ(json_text(json, "content"),
            "**@\u200beveryone**\n\\<@\u200b1\\> \\*\\*a\\*\\* \\[b\\](https:\u200b//c.\u200bexample) \"\\\\ \\# "
            "d\nhttps://e/f");
  EXPECT_THAT(json, HasSubstr(R"("allowed_mentions":{"parse":[]})"));
}

TEST(ChatFormats, NorDoesSlack) {
  const std::string json = slack_json({{"<!channel> @here", "<img src=x onerror=alert(1)> & *a*", "https://e/f"}});
  EXPECT_EQ(json_text(json, "text"),
            "&lt;!channel&gt; @\u200bhere\n&lt;img src=x onerror=alert(1)&gt; &amp; *a*\nhttps://e/f");
  EXPECT_THAT(json, HasSubstr(R"("mrkdwn":false)"));
}

TEST(ChatFormats, ABareDomainInANameIsNoLink) {
  const std::vector<NewsItem> news{{"www.example.org/x won. 1.5 points", "пример.рф", "https://e.example/f"}};
  for (const std::string& text : {json_text(discord_json(news), "content"), json_text(slack_json(news), "text")}) {
    EXPECT_THAT(text, HasSubstr("www.\u200bexample.\u200borg/x won. 1.5 points"));
    EXPECT_THAT(text, EndsWith("пример.\u200bрф\nhttps://e.example/f"));
  }
}

TEST(ChatFormats, AMessageStaysWithinDiscordsLimitAndKeepsItsLink) {
  const std::vector<NewsItem> huge(2, {std::string(5000, '*'), std::string(5000, '@'), "https://e/f"});
  ASSERT_EQ(fitting_one_message(huge), 1);
  const std::string content = json_text(discord_json({huge[0]}), "content");
  EXPECT_LE(content.size(), max_chat_message_bytes);
  EXPECT_THAT(content, EndsWith("…\nhttps://e/f"));

  std::vector<NewsItem> many(30, {"Subject", std::string(100, 'a'), "https://e/f"});
  const std::size_t fitting = fitting_one_message(many);
  many.resize(fitting + 1);
  EXPECT_GT(json_text(discord_json(many), "content").size(), max_chat_message_bytes);
  many.resize(fitting);
  EXPECT_LE(json_text(discord_json(many), "content").size(), max_chat_message_bytes);
}

}  // namespace
}  // namespace bivouac::test
