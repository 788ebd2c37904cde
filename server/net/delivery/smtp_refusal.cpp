#include "server/net/delivery/smtp_refusal.hpp"

#include <algorithm>
#include <array>

#include "rules/core/text.hpp"

namespace bivouac {
namespace {

// RFC 3463: no such mailbox or domain, bad syntax, moved, takes no mail, disabled, full, or too small for this message.
constexpr std::array recipients_faults{"5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1", "5.2.2", "5.2.3"};
// A relay that gives no such code says only in words that it objects to us.
constexpr std::array words_about_us{"sender", "send as", "sendas", "helo", "ehlo", "relay", "auth", "not verified"};

// The code that follows the reply's three digits, or nothing.
std::string enhanced_status(const std::string& reply) {
  const std::string rest = reply.substr(std::min<std::size_t>(4, reply.size()));
  return rest.starts_with("5.") ? rest.substr(0, rest.find(' ')) : "";
}

}  // namespace

bool is_final(const SmtpRefusal& refusal) {
  using Step = SmtpRefusal::Step;
  if (!refusal.reply.starts_with("55") || (refusal.step != Step::recipient && refusal.step != Step::message))
    return false;
  // Postfix keeps its objections to the greeting and the sender until it has heard the recipient.
  if (const std::string status = enhanced_status(refusal.reply); !status.empty() && refusal.step == Step::recipient)
    return std::ranges::count(recipients_faults, status) > 0;
  return std::ranges::none_of(words_about_us,
                              [words = folded(refusal.reply)](const char* word) { return words.contains(word); });
}

}  // namespace bivouac
