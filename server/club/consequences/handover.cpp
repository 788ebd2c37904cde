// What passing on a seat does to its match.
#include <fmt/format.h>

#include "server/club/consequences/foretell.hpp"
#include "server/club/ratings/eligibility.hpp"
#include "server/club/ratings/reports.hpp"

namespace bivouac {

api::Consequences foretell_handover(ClubTables& tables, UserId reader, const Position& before, const Position& after) {
  api::Consequences told;
  for (SeatIndex index = 0; index < before.header->seats_size(); ++index) {
    const saved::Seat& was = before.header->seats(index);
    const saved::Seat& is = after.header->seats(index);
    const std::string seat = was.user() == reader ? "your seat"
                             : was.name().empty() ? "the free seat"
                                                  : was.name() + "'s seat";
    if (is.bot() != was.bot()) {
      told.add_sentences(fmt::format("The {} bot will take {} at once.", is.bot(), seat));
    } else if (!is.substitute_invite().empty() && is.substitute_invite() != was.substitute_invite()) {
      told.add_sentences(fmt::format("Whoever accepts the link will take {}. Until then nothing changes.", seat));
    }
  }
  const auto players = rated_players(tables, before);
  if (told.sentences().empty() || !players) return told;
  told.add_sentences(before.playing()
                         ? fmt::format("The game will stay rated, and its result will count for {}, who began it.",
                                       names_of_pair(tables, *players))
                         : "A game whose seat changes hands before the start is unrated.");
  return told;
}

}  // namespace bivouac
