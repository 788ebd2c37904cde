// A holiday stops one side's clock without the other's consent, out of an allowance for the match.
#pragma once

#include <optional>

#include "server/match/time/clocks.hpp"

namespace bivouac {

// Each side's, for the whole match.
Millis holiday_allowance(const saved::Header& header);
bool on_holiday(const saved::Header& header, Side side);
// It is counted in uptime, so an outage uses none of it.
Millis holiday_left(const saved::Header& header, Side side, Millis uptime);
api::Conduct::Holiday holiday_of(const saved::Header& header, Side side);

Result<> check_holiday(const api::HolidayRequest& request);
// A holiday that is being taken is replaced.
Change go_on_holiday(const Position& position, const Person& caller, const api::HolidayRequest& request, Moment moment);
// For a match that has started during a holiday from all of them. A side that has had a holiday here is left alone.
Change join_holiday(const Position& position, UserId user, Millis end, Moment moment);
Change come_back(const Position& position, const Person& caller, Moment moment);

// Gives back what is left of it.
void end_holiday(Transition& transition, Side side, Moment moment);

}  // namespace bivouac
