#include "server/net/delivery/webhook.hpp"

#include <fmt/format.h>
#include <netdb.h>

#include "server/net/delivery/address_guard.hpp"
#include "server/net/delivery/chat_services.hpp"
#include "server/net/delivery/curl_handle.hpp"

namespace bivouac {
namespace {

constexpr long webhook_seconds = 20;
constexpr std::size_t max_webhook_answer_bytes = 4096;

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

}  // namespace

SendResult post_to_webhook(const OutgoingMessage& message, const NoticeSettings& settings,
                           const SenderIdentity& identity, const std::atomic<bool>& stopping) {
  Gate gate{message.to.starts_with("https:"), settings.webhook_allow};
  std::string answer;
  const WebhookCall call = webhook_call(message.to, identity);
  CurlHandle http(call.url, "http,https", stopping);
  http.set(CURLOPT_TIMEOUT, webhook_seconds);
  http.set(CURLOPT_FOLLOWLOCATION, 0L);
  http.set(CURLOPT_OPENSOCKETFUNCTION, open_if_allowed);
  http.set(CURLOPT_OPENSOCKETDATA, &gate);
  http.set(CURLOPT_USERAGENT, call.user_agent.c_str());
  http.listed("Expect:");
  http.set(CURLOPT_HTTPHEADER, http.listed("Content-Type: application/json"));
  http.set(CURLOPT_POSTFIELDS, message.bytes.c_str());
  http.set(CURLOPT_WRITEFUNCTION, keep_answer);
  http.set(CURLOPT_WRITEDATA, &answer);

  const CURLcode result = http.perform();
  if (const auto status = http.info<long>(CURLINFO_RESPONSE_CODE); status >= 200)
    return webhook_receipt(status, static_cast<double>(http.info<curl_off_t>(CURLINFO_RETRY_AFTER)), answer);
  if (!gate.opened && !gate.refusal.empty()) return {SendResult::Status::rejected, gate.refusal};
  return {SendResult::Status::failed, fmt::format("The webhook was not reached: {}.", curl_easy_strerror(result))};
}

}  // namespace bivouac
