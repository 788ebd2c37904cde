#pragma once

#include <vector>

#include "server/net/routes/call.hpp"

namespace bivouac {

using Routes = std::vector<Route>;

Routes people_routes();
Routes match_routes();
Routes team_routes();
Routes conduct_routes();
Routes account_routes();
Routes notice_routes();
Routes club_routes();
Routes rating_routes();
Routes tournament_routes();

// Every route under /api/v1 but the WebSocket.
const Routes& all_routes();

}  // namespace bivouac
