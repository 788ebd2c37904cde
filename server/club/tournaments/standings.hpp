#pragma once

#include <vector>

#include "server/club/tournaments/tournament.hpp"

namespace bivouac::tournament {

using Line = api::Tournament::Line;

// The API counts entrants from 1, since an absent field reads as 0.
inline std::uint32_t number_of(Entrant entrant) { return entrant + 1; }
inline Entrant entrant_in(const Line& line) { return line.entrant() - 1; }

std::vector<api::TieBreak> tie_breaks_of(api::TournamentFormat format);

// Best first, and those who stay before those who withdrew. Every figure is a multiple of a quarter, so it is exact in
// a double.
std::vector<Line> standings(const Tournament& tournament);

}  // namespace bivouac::tournament
