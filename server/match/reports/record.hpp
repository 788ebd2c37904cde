#pragma once

#include <expected>
#include <string>
#include <vector>

#include "server/match/model/position.hpp"

namespace bivouac {

inline constexpr std::uint32_t record_format = 1;

// Throws BrokenInvariant if a row is damaged.
api::Record record_of(const Position& finished, const std::vector<StepRow>& rows);

// Checks a record's dice and, under the same rules revision, plays its orders again. Gives a report, or the fault.
std::expected<std::string, std::string> verify_record(const api::Record& record, Catalog& catalog);

}  // namespace bivouac
