// N7, N18, N19: by which way, and on which turn, to fall on a sleeping camp.
// A bot keeps nothing, so it chooses its route at set-up and afterwards reads it from where its troops stand.
#pragma once

#include "clients/bots/tabletop/picture.hpp"

namespace bivouac::tabletop::bots {

// Where a route meets the camp, going by the historical set-up. Nothing if the camp has no such wing.
std::optional<Point> end_of_route(const Picture& picture, Route route);
// Where the unit makes for, on the route that the attackers have taken. At its end that is `heart`.
Point aim_of_march(const Picture& picture, const Unit& unit, Point heart);

// The first turn on which it can hope to raise the alarm in good order, and the last on which it would by choice.
int earliest_strike(const Picture& picture);
int latest_strike(const Picture& picture);
// Whether it strikes this turn, if its troops are ready. Every seat of a side gets the same answer.
bool hour_has_come(const Picture& picture);

}  // namespace bivouac::tabletop::bots
