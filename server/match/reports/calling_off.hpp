#pragma once

#include "bivouac/v1/consequences.pb.h"
#include "server/match/model/position.hpp"

namespace bivouac {

// What would follow if the caller called the match off now, or why they cannot.
Result<api::Consequences> calling_off_foretold(const Position& position, UserId caller, Millis now);

}  // namespace bivouac
