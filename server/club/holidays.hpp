// A player's holiday from all their matches at once.
#pragma once

#include "server/club/tables.hpp"
#include "server/match/live/matches.hpp"

namespace bivouac {

// Of each running match that allows holidays.
void report_holidays(ClubStore& store, UserId player, Done<api::HolidayReport> done);
// A match that refuses says why in the report, and the others go ahead.
void begin_holidays(ClubStore& store, Matches& matches, const Person& player, const api::HolidayRequest& request,
                    Done<api::HolidayReport> done);
void end_holidays(ClubStore& store, Matches& matches, const Person& player, Done<api::HolidayReport> done);

}  // namespace bivouac
