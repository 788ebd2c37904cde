#include "server/net/delivery/transfer.hpp"

#include <curl/curl.h>
#include <fmt/format.h>
#include <google/protobuf/struct.pb.h>
#include <netdb.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "server/net/delivery/address_guard.hpp"
#include "server/net/requests/decode.hpp"

namespace bivouac {
namespace {

constexpr long transfer_seconds = 20;
constexpr std::size_t max_webhook_answer_bytes = 4096;
constexpr double max_asked_wait_seconds = 7 * 24 * 3600;

// One libcurl handle, with what every transfer has in common.
class Transfer {
 public:
  Transfer(const std::string& url, const char* protocols, const std::atomic<bool>& stopping) {
    set(CURLOPT_URL, url.c_str());
    set(CURLOPT_PROTOCOLS_STR, protocols);
    set(CURLOPT_PROXY, "");  // whatever the environment says
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_TIMEOUT, transfer_seconds);
    set(CURLOPT_QUICK_EXIT, 1L);    // does not wait for a name server once it has given up
    set(CURLOPT_FORBID_REUSE, 1L);  // says goodbye while the time limit and `stopping` still count
    set(CURLOPT_ERRORBUFFER, detail_.data());
    set(CURLOPT_NOPROGRESS, 0L);
    set(CURLOPT_XFERINFODATA, &stopping);
    const curl_xferinfo_callback should_stop = [](void* flag, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
      return *static_cast<const std::atomic<bool>*>(flag) ? 1 : 0;
    };
    set(CURLOPT_XFERINFOFUNCTION, should_stop);
  }
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;
  ~Transfer() {
    curl_easy_cleanup(handle_);
    curl_slist_free_all(list_);
  }

  template <typename Value>
  void set(CURLoption option, Value value) {
    if (set_up_ == CURLE_OK) set_up_ = curl_easy_setopt(handle_, option, value);
  }
  curl_slist* listed(const std::string& line) { return list_ = curl_slist_append(list_, line.c_str()); }
  // Nothing is sent unless every option took effect.
  CURLcode perform() { return set_up_ == CURLE_OK ? curl_easy_perform(handle_) : set_up_; }
  template <typename Value>
  [[nodiscard]] Value info(CURLINFO what) const {
    Value value{};
    curl_easy_getinfo(handle_, what, &value);
    return value;
  }
  [[nodiscard]] const char* detail() const { return detail_.data(); }

 private:
  CURL* handle_ = curl_easy_init();
  curl_slist* list_ = nullptr;
  CURLcode set_up_ = CURLE_OK;
  std::array<char, CURL_ERROR_SIZE> detail_{};
};

std::size_t read_mail(char* into, std::size_t size, std::size_t count, void* source) {
  auto& unsent = *static_cast<std::string_view*>(source);
  const std::size_t copied = unsent.copy(into, size * count);
  unsent.remove_prefix(copied);
  return copied;
}

SendResult send_by_smtp(const OutgoingMessage& message, const NoticeSettings& settings,
                        const std::atomic<bool>& stopping) {
  std::string_view unsent = message.bytes;
  Transfer smtp(settings.smtp_url, "smtp,smtps", stopping);
  if (!settings.smtp_without_tls) smtp.set(CURLOPT_USE_SSL, long{CURLUSESSL_ALL});
  if (!settings.smtp_ca_file.empty()) smtp.set(CURLOPT_CAINFO, settings.smtp_ca_file.c_str());
  if (!settings.smtp_user.empty()) {
    smtp.set(CURLOPT_USERNAME, settings.smtp_user.c_str());
    smtp.set(CURLOPT_PASSWORD, settings.smtp_password.c_str());
  }
  smtp.set(CURLOPT_MAIL_FROM, settings.mail_from.c_str());
  smtp.set(CURLOPT_MAIL_RCPT, smtp.listed(message.to));
  smtp.set(CURLOPT_UPLOAD, 1L);
  smtp.set(CURLOPT_READFUNCTION, read_mail);
  smtp.set(CURLOPT_READDATA, &unsent);

  const CURLcode result = smtp.perform();
  if (result == CURLE_OK) return {};
  const auto reply = smtp.info<long>(CURLINFO_RESPONSE_CODE);
  if (!stopping)
    spdlog::warn("a mail was not sent: {} ({}; last SMTP reply {})", curl_easy_strerror(result), smtp.detail(), reply);
  // Any other failure may be in the host's settings, and the mail should still be there once those are mended.
  const bool about_this_mail = std::string_view(smtp.detail()).starts_with("RCPT") || unsent.empty();
  if (reply >= 550 && about_this_mail)
    return {SendResult::Status::rejected, fmt::format("The mail server refused the address or the mail ({}).", reply)};
  return {SendResult::Status::failed, "The mail server did not take the mail. The host's log says why."};
}

struct Gate {
  bool secure;
  const std::vector<std::string>& allowed;
  std::string refusal;
  bool opened = false;
};

// libcurl asks for a socket for each address that it is about to try, so no name can slip by between check and use.
curl_socket_t open_if_allowed(void* data, curlsocktype /*purpose*/, curl_sockaddr* target) {
  Gate& gate = *static_cast<Gate*>(data);
  std::array<char, NI_MAXHOST> address{};
  if (getnameinfo(&target->addr, target->addrlen, address.data(), address.size(), nullptr, 0, NI_NUMERICHOST) != 0)
    return CURL_SOCKET_BAD;
  if (const auto may = may_connect(address.data(), gate.secure, gate.allowed); !may) {
    gate.refusal = may.error().message;
    return CURL_SOCKET_BAD;
  }
  gate.opened = true;
  return socket(target->family, target->socktype | SOCK_CLOEXEC, target->protocol);
}

std::size_t keep_answer(char* bytes, std::size_t size, std::size_t count, void* kept_so_far) {
  auto& answer = *static_cast<std::string*>(kept_so_far);
  if (answer.size() + size * count > max_webhook_answer_bytes) return 0;
  answer.append(bytes, size * count);
  return size * count;
}

SendResult post_to_webhook(const OutgoingMessage& message, const NoticeSettings& settings,
                           const std::atomic<bool>& stopping) {
  Gate gate{message.to.starts_with("https:"), settings.webhook_allow};
  std::string answer;
  Transfer http(message.to, "http,https", stopping);
  http.set(CURLOPT_FOLLOWLOCATION, 0L);
  http.set(CURLOPT_OPENSOCKETFUNCTION, open_if_allowed);
  http.set(CURLOPT_OPENSOCKETDATA, &gate);
  http.set(CURLOPT_USERAGENT, "Bivouac");
  http.listed("Expect:");
  http.set(CURLOPT_HTTPHEADER, http.listed("Content-Type: application/json"));
  http.set(CURLOPT_POSTFIELDS, message.bytes.c_str());
  http.set(CURLOPT_WRITEFUNCTION, keep_answer);
  http.set(CURLOPT_WRITEDATA, &answer);

  const CURLcode result = http.perform();
  if (const auto status = http.info<long>(CURLINFO_RESPONSE_CODE); status >= 200) {
    const auto asked =
        std::min(static_cast<double>(http.info<curl_off_t>(CURLINFO_RETRY_AFTER)), max_asked_wait_seconds);
    return webhook_receipt(status, std::chrono::seconds(std::lround(asked)), answer);
  }
  if (!gate.opened && !gate.refusal.empty()) return {SendResult::Status::rejected, gate.refusal};
  return {SendResult::Status::failed, fmt::format("The webhook was not reached: {}.", curl_easy_strerror(result))};
}

Millis wait_asked_in(const std::string& body) {
  google::protobuf::Struct json;
  if (!decode_json(body, json) || !json.fields().contains("retry_after")) return {};
  const double seconds = std::clamp(json.fields().at("retry_after").number_value(), 0.0, max_asked_wait_seconds);
  return Millis(std::lround(std::ceil(seconds * 1000)));
}

}  // namespace

SendResult transfer(const OutgoingMessage& message, const NoticeSettings& settings, const std::atomic<bool>& stopping) {
  return message.is_mail ? send_by_smtp(message, settings, stopping) : post_to_webhook(message, settings, stopping);
}

SendResult webhook_receipt(long status, Millis retry_after, const std::string& body) {
  using Status = SendResult::Status;
  const auto because = [&](std::string_view what) { return fmt::format("The webhook {} (HTTP {}).", what, status); };
  if (status < 300) return {};
  if (status < 400) return {Status::rejected, because("redirects, and redirects are not followed")};
  if (status == 429) return {Status::failed, because("asked for a pause"), std::max(retry_after, wait_asked_in(body))};
  if (status >= 500 || status == 408) return {Status::failed, because("is out of order"), retry_after};
  // Discord shuts out a server that goes on calling a webhook after one of these.
  if (status == 401 || status == 403 || status == 404 || status == 410)
    return {Status::gone, because("has been removed or revoked")};
  return {Status::rejected, because("refused the message; it may expect the other format")};
}

}  // namespace bivouac
