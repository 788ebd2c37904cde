#include "server/net/delivery/smtp.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "rules/core/text.hpp"
#include "server/net/delivery/curl_handle.hpp"
#include "server/net/delivery/smtp_refusal.hpp"

namespace bivouac {
namespace {

// To connect, be greeted and log in.
constexpr long smtp_opening_seconds = 60;
// RFC 5321, 4.5.3.2.6: whoever gives up sooner on the answer to a message sends it twice.
constexpr long smtp_answer_seconds = 600;
constexpr std::size_t max_refusal_bytes = 500;
// Left to itself, libcurl prefers Kerberos and others that a relay may offer but cannot check against a password.
constexpr const char* password_mechanisms = "AUTH=PLAIN;AUTH=LOGIN";
constexpr const char* any_mechanism = "AUTH=*";

// Follows the talk with the relay, since libcurl keeps only the number of its last reply.
class SmtpTalk {
 public:
  explicit SmtpTalk(std::string recipient) : recipient_(std::move(recipient)) {}

  static int overhear(CURL* /*handle*/, curl_infotype kind, char* bytes, std::size_t size, void* self) {
    auto& talk = *static_cast<SmtpTalk*>(self);
    if (kind == CURLINFO_HEADER_OUT) talk.note_command({bytes, size});
    if (kind == CURLINFO_HEADER_IN) talk.note_reply(std::string(trimmed({bytes, size})));
    return 0;
  }

  std::optional<SmtpRefusal> refusal;
  bool tried_to_log_in = false;

 private:
  using Step = SmtpRefusal::Step;

  void note_command(std::string_view command) {
    tried_to_log_in = tried_to_log_in || command.starts_with("AUTH");
    step_ = command.starts_with("RCPT") ? Step::recipient : Step::other;
    said_goodbye_ = command.starts_with("QUIT");
    if (!said_goodbye_) refusal.reset();
  }

  void note_reply(std::string line) {
    if (line.starts_with("354")) step_ = Step::message;
    if (said_goodbye_ || (!line.starts_with('4') && !line.starts_with('5'))) return;
    // It is bound for the log, which holds no player's address.
    for (std::size_t at = line.find(recipient_); at != std::string::npos; at = line.find(recipient_))
      line.replace(at, recipient_.size(), "recipient");
    std::ranges::replace_if(line, [](char byte) { return byte < ' ' || byte > '~'; }, '?');
    refusal = {step_, ((refusal ? refusal->reply + ' ' : "") + line).substr(0, max_refusal_bytes)};
  }

  std::string recipient_;
  Step step_ = Step::other;
  bool said_goodbye_ = false;
};

struct SmtpAttempt {
  SmtpTalk talk;
  CURLcode result = CURLE_OK;
  std::string detail;
};

// Relays refuse a greeting that is no full domain name, and a machine's own name seldom is one.
std::string greeting_name(const NoticeSettings& settings, const SenderIdentity& identity) {
  if (identity.site && identity.site->host.contains('.') && !normal_address(identity.site->host))
    return identity.site->host;
  return settings.mail_from.substr(settings.mail_from.find('@') + 1);
}

// libcurl greets with the URL's path, so a host who has given one keeps it.
std::string url_with_greeting(const NoticeSettings& settings, const SenderIdentity& identity) {
  const std::string& url = settings.smtp_url;
  const std::size_t path = std::min(url.find('/', url.find("://") + 3), url.size());
  return path + 1 < url.size() ? url : fmt::format("{}/{}", url.substr(0, path), greeting_name(settings, identity));
}

std::size_t read_mail(char* into, std::size_t size, std::size_t count, void* source) {
  auto& unsent = *static_cast<std::string_view*>(source);
  const std::size_t copied = unsent.copy(into, size * count);
  unsent.remove_prefix(copied);
  return copied;
}

SmtpAttempt attempt_smtp(const OutgoingMessage& message, const NoticeSettings& settings, const std::string& url,
                         const char* mechanisms, const std::atomic<bool>& stopping) {
  std::string_view unsent = message.bytes;
  SmtpTalk talk(message.to);
  CurlHandle smtp(url, "smtp,smtps", stopping);
  smtp.set(CURLOPT_CONNECTTIMEOUT, smtp_opening_seconds);
  smtp.set(CURLOPT_SERVER_RESPONSE_TIMEOUT, smtp_answer_seconds);
  smtp.set(CURLOPT_TIMEOUT, 2 * smtp_answer_seconds);
  if (!settings.smtp_without_tls) smtp.set(CURLOPT_USE_SSL, long{CURLUSESSL_ALL});
  if (!settings.smtp_ca_file.empty()) smtp.set(CURLOPT_CAINFO, settings.smtp_ca_file.c_str());
  if (!settings.smtp_user.empty()) {
    smtp.set(CURLOPT_USERNAME, settings.smtp_user.c_str());
    smtp.set(CURLOPT_PASSWORD, settings.smtp_password.c_str());
    smtp.set(CURLOPT_LOGIN_OPTIONS, mechanisms);
  }
  smtp.set(CURLOPT_MAIL_FROM, settings.mail_from.c_str());
  smtp.set(CURLOPT_MAIL_RCPT, smtp.listed(message.to));
  smtp.set(CURLOPT_UPLOAD, 1L);
  smtp.set(CURLOPT_READFUNCTION, read_mail);
  smtp.set(CURLOPT_READDATA, &unsent);
  smtp.set(CURLOPT_DEBUGFUNCTION, SmtpTalk::overhear);
  smtp.set(CURLOPT_DEBUGDATA, &talk);
  smtp.set(CURLOPT_VERBOSE, 1L);
  const CURLcode result = smtp.perform();
  return {talk, result, smtp.detail()};
}

}  // namespace

SendResult send_by_smtp(const OutgoingMessage& message, const NoticeSettings& settings, const SenderIdentity& identity,
                        const std::atomic<bool>& stopping) {
  const std::string url = url_with_greeting(settings, identity);
  SmtpAttempt attempt = attempt_smtp(message, settings, url, password_mechanisms, stopping);
  if (attempt.result == CURLE_LOGIN_DENIED && !attempt.talk.tried_to_log_in)
    attempt = attempt_smtp(message, settings, url, any_mechanism, stopping);
  if (attempt.result == CURLE_OK) return {};

  const std::optional<SmtpRefusal>& refusal = attempt.talk.refusal;
  if (!stopping) {
    spdlog::warn("a mail was not sent: {} ({})", curl_easy_strerror(attempt.result),
                 refusal ? "the mail server said: " + refusal->reply : attempt.detail);
  }
  if (refusal && is_final(*refusal))
    return {SendResult::Status::rejected, "The mail server refused the address or the mail."};
  return {SendResult::Status::failed, "The mail server did not take the mail. The host's log says why."};
}

}  // namespace bivouac
