// Which lines of a match's log somebody is told of.
#pragma once

#include "server/club/notices/tables.hpp"
#include "server/match/model/position.hpp"

namespace bivouac {

bool act_concerns(const saved::Act& act, const saved::Header& header, UserId user);
// The line that a notice tells its reader of. Null for another occasion, or if the line has left the log.
const saved::Act* act_told_by(const Notice& notice, const saved::Header& header, UserId reader);
bool asks_for_answer(const saved::Act& act);
// Whether what it asks, if anything, has yet to be answered.
bool act_stands(const saved::Act& act, const saved::Header& header);
inline bool unseats(const saved::Act& act, UserId user) { return user != 0 && act.leaver().user() == user; }

}  // namespace bivouac
