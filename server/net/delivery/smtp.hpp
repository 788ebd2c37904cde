#pragma once

#include <atomic>

#include "server/club/notices/sender.hpp"
#include "server/club/notices/settings.hpp"
#include "server/net/delivery/sender_identity.hpp"

namespace bivouac {

// Hands one mail to the host's relay. It blocks until that is done, the relay has been silent for too long, or
// `stopping` is set.
SendResult send_by_smtp(const OutgoingMessage& message, const NoticeSettings& settings, const SenderIdentity& identity,
                        const std::atomic<bool>& stopping);

}  // namespace bivouac
