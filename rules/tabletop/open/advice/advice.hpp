// What a player is told before giving an order. K4: all of it comes from the side's own board.
#pragma once

#include <vector>

#include "rules/core/open_rules.hpp"
#include "rules/tabletop/open/board.hpp"

namespace bivouac::tabletop {

Ruled<> write_offers(const Board& board, Side side, PieceId id, pb::Offers& out);
Ruled<> write_preview(const Board& board, Side side, const api::Order& draft, pb::Preview& out);
// Each but the last (endPhase) spends something, so picking among them always ends the phase.
std::vector<api::Order> suggestions(const Board& board, Seat seat);

}  // namespace bivouac::tabletop
