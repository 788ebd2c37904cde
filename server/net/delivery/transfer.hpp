#pragma once

#include <atomic>
#include <string>

#include "server/club/notices/sender.hpp"
#include "server/club/notices/settings.hpp"

namespace bivouac {

// Sends one message. It blocks until that is done, 20 seconds have passed, or `stopping` is set.
SendResult transfer(const OutgoingMessage& message, const NoticeSettings& settings, const std::atomic<bool>& stopping);

// What a webhook's answer means. `retry_after` is from the header of that name; Discord puts a finer one in the body.
SendResult webhook_receipt(long status, Millis retry_after, const std::string& body);

}  // namespace bivouac
