// What someone who joins a match is sent of its past.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/match/model/access.hpp"

namespace bivouac {

// A join that has missed more than this gets the whole view instead.
inline constexpr std::size_t max_catch_up_bytes = std::size_t{1024} * 1024;

// `after` is the last seq that they have had. Gives the step from which the journal must be read, if it must.
std::optional<std::uint32_t> first_step_needed(const Position& position, const Place& place,
                                               std::optional<std::uint32_t> after);
// The encoded updates that they have missed, or one with the whole view. Throws BrokenInvariant if a row is missing.
std::vector<std::string> updates_on_joining(const Position& position, const std::vector<StepRow>& rows,
                                            const Place& place, std::optional<std::uint32_t> after);

}  // namespace bivouac
