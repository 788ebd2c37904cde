// Odds, costs and bands as offers and previews show them.
#pragma once

#include "rules/tabletop/open/path.hpp"

namespace bivouac::tabletop {

void write(const Cost& cost, pb::Cost& out);
// Each of these is for an attack that is not barred.
void write_volley_odds(const Board& board, const Unit& firer, const Unit& target, pb::VolleyOdds& out);
void write_charge_odds(const Board& board, const Unit& charger, const Unit& target, pb::ChargeOdds& out);
// B9: the part of a unit's arc that is within `range` of it.
void write_band(const Unit& unit, Length range, pb::Polygon& out);

}  // namespace bivouac::tabletop
