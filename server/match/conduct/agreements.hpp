// What the two sides may agree between them: a pause, or a draw.
#pragma once

#include "server/match/time/clocks.hpp"

namespace bivouac {

Change negotiate_pause(const Position& position, const Person& caller, const api::OfferRequest& request, Moment moment);
Change negotiate_draw(const Position& position, const Person& caller, const api::OfferRequest& request, Moment moment);

}  // namespace bivouac
