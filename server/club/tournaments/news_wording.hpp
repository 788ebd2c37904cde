// What a tournament's notices say.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "server/club/notices/queue.hpp"
#include "server/club/tournaments/storage.hpp"

namespace bivouac::tournament {

// The games that wait for an organiser's ruling.
int count_unruled(const Round& round);

// As things stand now, for one person or with 0 for the whole club. Nothing if it is not, or no longer, true for them.
std::optional<Announcement> words_of_news(ClubTables& tables, const LoadedTournament& loaded,
                                          const TournamentItem& item, UserId reader);

// These two stay true for good.
Announcement word_of_calling_off(const Tournament& tournament);
// The club's come first, with 0 for their reader.
std::vector<std::pair<UserId, Announcement>> final_places(ClubTables& tables, const Tournament& tournament);

}  // namespace bivouac::tournament
