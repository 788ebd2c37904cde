// A match that no clock will end is archived when it has stood still for long. Only what everyone is told counts as
// a sign of life, or the date would give away hidden orders.
#pragma once

#include <optional>

#include "server/match/time/clocks.hpp"

namespace bivouac {

// Since 1970.
std::optional<Millis> archives_at(const saved::Header& header, const saved::Progress& progress);
// Nothing unless that time has come.
std::optional<Transition> archive_if_abandoned(const Position& position, Millis now);

Change keep_from_archive(const Position& position, const Person& caller, Moment moment);

}  // namespace bivouac
