// A match's conduct as its viewers are told it.
#pragma once

#include <vector>

#include "server/match/model/position.hpp"

namespace bivouac {

// Fills in `info.conduct` but for its log, if there is anything to say.
void describe_conduct(api::MatchInfo& info, const saved::Header& header, const saved::Progress& progress);
// The lines of the log with a number above `after`.
std::vector<api::Act> acts_after(const saved::Header& header, std::uint32_t after);

}  // namespace bivouac
