#include "server/club/notices/chat_formats.hpp"

#include <fmt/format.h>
#include <google/protobuf/struct.pb.h>

#include <algorithm>
#include <cctype>

#include "server/base/frame.hpp"

namespace bivouac {
namespace {

constexpr std::size_t max_chat_subject_bytes = 400;
constexpr std::size_t max_chat_text_bytes = 1200;
constexpr std::string_view zero_width_space = "\u200b";
constexpr int discord_suppress_embeds = 4;

using Escape = std::string (*)(char);

std::string escaped_for_discord(char byte) {
  return std::string_view("\\*_~`|<>[]#").contains(byte) ? std::string{'\\', byte} : std::string(1, byte);
}

std::string escaped_for_slack(char byte) {
  if (byte == '&') return "&amp;";
  if (byte == '<') return "&lt;";
  return byte == '>' ? "&gt;" : std::string(1, byte);
}

// Both services make a link of a bare name such as example.org, in any script.
bool starts_with_dot_of_a_domain(std::string_view text) {
  return text.size() > 1 && text[0] == '.' &&
         (std::isalpha(static_cast<unsigned char>(text[1])) != 0 || (text[1] & 0x80) != 0);
}

// A space that has no width undoes mentions and links also where a service offers no escape for them.
std::string inert(std::string_view text, Escape escape, std::size_t max_bytes) {
  std::string safe;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    if (safe.size() >= max_bytes && (byte & 0xc0U) != 0x80U) return safe + "…";
    safe += escape(byte < ' ' ? ' ' : text[at]);
    const std::string_view rest = text.substr(at);
    if (byte == '@' || rest.starts_with("://") || starts_with_dot_of_a_domain(rest)) safe += zero_width_space;
  }
  return safe;
}

std::string paragraph(const NewsItem& item, Escape escape, std::string_view bold) {
  return fmt::format("{0}{1}{0}\n{2}\n{3}", bold, inert(item.subject, escape, max_chat_subject_bytes),
                     inert(item.text, escape, max_chat_text_bytes), item.link);
}

std::string paragraphs(const std::vector<NewsItem>& items, Escape escape, std::string_view bold) {
  std::string all;
  for (const NewsItem& item : items) all += (all.empty() ? "" : "\n\n") + paragraph(item, escape, bold);
  return all;
}

}  // namespace

std::size_t fitting_one_message(const std::vector<NewsItem>& items) {
  std::size_t bytes = 0;
  for (std::size_t count = 0; count < items.size(); ++count) {
    bytes += paragraph(items[count], escaped_for_discord, "**").size() + 2;
    if (bytes > max_chat_message_bytes) return std::max<std::size_t>(count, 1);
  }
  return items.size();
}

std::string discord_json(const std::vector<NewsItem>& items) {
  google::protobuf::Struct json;
  auto& fields = *json.mutable_fields();
  fields["content"].set_string_value(paragraphs(items, escaped_for_discord, "**"));
  (*fields["allowed_mentions"].mutable_struct_value()->mutable_fields())["parse"].mutable_list_value();
  fields["flags"].set_number_value(discord_suppress_embeds);
  return to_json(json);
}

// Slack has no escape for its markup, so that is switched off.
std::string slack_json(const std::vector<NewsItem>& items) {
  google::protobuf::Struct json;
  auto& fields = *json.mutable_fields();
  fields["text"].set_string_value(paragraphs(items, escaped_for_slack, ""));
  for (const char* off : {"mrkdwn", "link_names", "unfurl_links", "unfurl_media"}) fields[off].set_bool_value(false);
  return to_json(json);
}

}  // namespace bivouac
