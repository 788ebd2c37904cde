// A match's conduct as its viewers are told it.
#pragma once

#include <vector>

#include "server/match/model/position.hpp"

namespace bivouac {

// Fills in `info.conduct` but for its log, if there is anything to say.
void describe_conduct(api::MatchInfo& info, const saved::Header& header, const saved::Progress& progress);
// All of a line of the log but its note, as a sentence.
std::string act_in_words(const saved::Header& header, const saved::Act& act);
void describe_log(api::MatchInfo& info, const saved::Header& header);

}  // namespace bivouac
