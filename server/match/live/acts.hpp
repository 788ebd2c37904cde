#pragma once

#include <functional>
#include <string>

#include "server/match/live/matches.hpp"

namespace bivouac {

// Something that a person does to a match beside its orders.
using MatchAct = std::function<Change(const Position&, const Person&, Moment)>;

// Commits it, unless a clock has run out first.
void perform_act(Matches& matches, const std::string& id, const Person& caller, MatchAct act,
                 Done<api::MatchInfo> done);

}  // namespace bivouac
