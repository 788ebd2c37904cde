#pragma once

#include <optional>

#include "bivouac/v1/socket.pb.h"
#include "server/match/time/clocks.hpp"

namespace bivouac {

// Called on every transition, last of all: it charges the clocks and times a new question.
void mark_time(Transition& transition, const Position& before, Moment moment);

// How long until `act_on_deadline` may have something to do. The runtime stores it, so that some server looks then,
// whenever the header, the stage, the turn, the awaited sides or the question's deadline change.
std::optional<Millis> next_deadline(const Position& position, Moment moment);
// What follows from a deadline that has passed, if one has.
Change act_on_deadline(const Position& position, Moment moment);

// The clocks and deadlines that everyone at the match is told. The clocks go only with a join or with news of time.
void describe_time(api::Presence& presence, const Position& position, Moment moment, bool with_clocks);
// Whether they must be told again.
bool time_is_news(const Position& before, const Position& after);

}  // namespace bivouac
