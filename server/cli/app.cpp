#include "server/cli/app.hpp"

namespace bivouac {

App::App(Loop& loop, MatchStore& match_store, ClubStore& club_store, Catalog& catalog, const ServeSettings& settings,
         WebSettings web)
    : venue{loop, match_store, catalog, Millis(settings.bot_pace_ms)},
      matches(venue, settings.dice_seed),
      people(club_store, loop),
      lobby(club_store, loop, matches),
      allowances(loop, settings.no_rate_limit),
      services{
          .loop = loop,
          .catalog = catalog,
          .matches = matches,
          .people = people,
          .lobby = lobby,
          .allowances = allowances,
          .settings = std::move(web),
      },
      front(services) {
  venue.on_listing_change = [this](const Position& match) { lobby.changed(match); };
  matches.resume();
}

}  // namespace bivouac
