// What Discord and Slack ask of a caller, and what their answers mean.
#pragma once

#include <string>

#include "server/club/notices/sender.hpp"
#include "server/net/delivery/sender_identity.hpp"

namespace bivouac {

struct WebhookCall {
  std::string url;
  std::string user_agent;
};

// How to call the URL that a user gave.
WebhookCall webhook_call(const std::string& url, const SenderIdentity& identity);

// `retry_after_seconds` is from the header of that name.
SendResult webhook_receipt(long status, double retry_after_seconds, const std::string& body);

}  // namespace bivouac
