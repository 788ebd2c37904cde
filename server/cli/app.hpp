#pragma once

#include "server/cli/commands.hpp"
#include "server/net/front.hpp"

namespace bivouac {

// The server's parts, put together on any loop and store. It takes up the work that the store says is unfinished.
struct App {
  App(Loop& loop, MatchStore& match_store, ClubStore& club_store, Catalog& catalog, const ServeSettings& settings,
      WebSettings web);

  Venue venue;
  Matches matches;
  People people;
  Lobby lobby;
  Allowances allowances;
  Services services;
  Front front;
};

}  // namespace bivouac
