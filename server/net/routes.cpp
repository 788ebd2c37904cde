#include "server/net/routes.hpp"

namespace bivouac {

const Routes& all_routes() {
  static const Routes all = [] {
    Routes joined;
    for (const Routes& group : {
             people_routes(),
             match_routes(),
         }) {
      joined.insert(joined.end(), group.begin(), group.end());
    }
    return joined;
  }();
  return all;
}

}  // namespace bivouac
