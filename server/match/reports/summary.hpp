#pragma once

#include "server/match/model/position.hpp"

namespace bivouac {

// A row of a list, as this reader may see it.
api::MatchInfo summary_of(const saved::Header& header, const saved::Progress& progress, const Person& reader);
// The same with the whole scenario and the options.
api::MatchInfo info_of(const Position& position, const Person& reader);

// Whether a list would show the two differently.
bool same_summary(const Position& one, const Position& other);

}  // namespace bivouac
