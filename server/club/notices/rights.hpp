#pragma once

#include "server/club/notices/tables.hpp"
#include "server/match/model/position.hpp"

namespace bivouac {

// Whether someone may have a channel. It is asked when one is added, and again at each delivery.

// Any member may have a club's news by mail. A webhook passes it on to others, and is for umpires.
Result<> may_hear_club(const Person& person, const std::string& club, Medium medium);
Result<> may_hear_match(const Person& person, const saved::Header& header);

}  // namespace bivouac
