#pragma once

#include "server/club/notices/tables.hpp"
#include "server/match/time/deadlines.hpp"

namespace bivouac {

// A notice of a match in words, from its header, turn, clocks and outcome: every spectator knows those.
// It says "you" to `reader`, who is 0 for a channel that is not a person's own.
Announcement words_for(const Notice& notice, const Position& position, Moment moment, UserId reader);

// Such as "2 days 3 hours": the two largest units, rounded down.
std::string span_in_words(Millis span);

}  // namespace bivouac
