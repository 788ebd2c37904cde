// Each match notes in its own header whether its club is private, so that a look at it costs no query. This keeps those
// notes in step with the club.
#pragma once

#include <string>

#include "server/club/context.hpp"

namespace bivouac {

// Part of a transaction: sees to it that the club's games follow, even if this server dies.
void note_new_privacy(ClubTables& tables, const std::string& club, Millis now);
void handle_privacy_jobs(const ClubContext& context);
// Changes each game that is out of step. `context` must outlive the work.
void spread_privacy(const ClubContext& context, const std::string& club, Done<> done);

}  // namespace bivouac
