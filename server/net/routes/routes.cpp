#include "server/net/routes/routes.hpp"

namespace bivouac {

const Routes& all_routes() {
  static const Routes all = [] {
    Routes joined;
    for (const Routes& group : {
             people_routes(),
             match_routes(),
             team_routes(),
             conduct_routes(),
             account_routes(),
             notice_routes(),
             club_routes(),
             rating_routes(),
             tournament_routes(),
         }) {
      joined.insert(joined.end(), group.begin(), group.end());
    }
    return joined;
  }();
  return all;
}

}  // namespace bivouac
