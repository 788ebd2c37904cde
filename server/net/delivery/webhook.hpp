#pragma once

#include <atomic>

#include "server/club/notices/sender.hpp"
#include "server/club/notices/settings.hpp"
#include "server/net/delivery/sender_identity.hpp"

namespace bivouac {

// Posts one message. It blocks until that is done, 20 seconds have passed, or `stopping` is set.
SendResult post_to_webhook(const OutgoingMessage& message, const NoticeSettings& settings,
                           const SenderIdentity& identity, const std::atomic<bool>& stopping);

}  // namespace bivouac
