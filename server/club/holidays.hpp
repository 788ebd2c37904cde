// A player's holiday from all their matches at once.
#pragma once

#include "server/club/context.hpp"
#include "server/match/live/matches.hpp"

namespace bivouac {

void report_holidays(ClubStore& store, const Matches& matches, UserId player, Done<api::HolidayReport> done);
// A match that refuses says why in the report, and the others go ahead.
void begin_holidays(ClubStore& store, Matches& matches, const Person& player, const api::HolidayRequest& request,
                    Done<api::HolidayReport> done);
void end_holidays(ClubStore& store, Matches& matches, const Person& player, Done<api::HolidayReport> done);

// Brings a match that starts during such a holiday into it.
class HolidayJob {
 public:
  explicit HolidayJob(const ClubContext& context);
};

}  // namespace bivouac
