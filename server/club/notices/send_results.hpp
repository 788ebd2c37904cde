#pragma once

#include <optional>

#include "server/club/notices/sender.hpp"
#include "server/club/notices/triage.hpp"

namespace bivouac {

inline constexpr Millis first_retry{5000};
inline constexpr Millis longest_retry = std::chrono::hours(1);
// While the sender has its hands full.
inline constexpr Millis busy_retry{1000};
// What falls due meanwhile shares the next message. Discord allows a webhook 30 messages a minute.
inline constexpr Millis pause_between_posts{2000};
inline constexpr Millis pause_between_mails = std::chrono::minutes(1);

// Stores what came of a delivery, and gives the time of the channel's next. With nothing to send, `sent` is empty.
std::optional<Millis> save_send_result(ClubTables& tables, const std::string& channel_id, const Triage& triage,
                                       const std::optional<SendResult>& sent, Millis now);

}  // namespace bivouac
