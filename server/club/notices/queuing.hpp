#pragma once

#include <string_view>

#include "rules/core/viewer.hpp"
#include "server/club/notices/tables.hpp"

namespace bivouac {

// The jobs' subjects are a channel's id and a queued mail's.
inline constexpr std::string_view channel_job = "channel";
inline constexpr std::string_view mail_job = "letter";

// Lets a player who is on the way to the table get there, and news that comes together go together.
inline constexpr Millis notice_delay{5000};

Channel new_channel(const Scope& scope, UserId owner, Medium medium, TopicSet topics);
Notice notice_of_match(Occasion occasion, const std::string& match, Side side, Millis due);
// For a channel that has just come to want reminders: those of the person's or the match's clocks that already run.
void queue_running_reminders(ClubTables& tables, const Channel& channel, Millis now);
// Gives the notice its id.
void queue_notice(ClubTables& tables, const Channel& channel, Notice notice);

}  // namespace bivouac
