#pragma once

#include <expected>
#include <string>
#include <string_view>

#include "server/match/model/position.hpp"

namespace bivouac {

inline constexpr std::uint32_t record_format = 1;

api::Record record_without_steps(const Position& finished);
// Throws BrokenInvariant if the step is damaged.
api::Record::Step recorded_step(const Battle& battle, const saved::Step& step, std::string_view request);

// Checks a record's dice and, under the same rules revision, plays its orders again. Gives a report, or the fault.
std::expected<std::string, std::string> verify_record(const api::Record& record, Catalog& catalog);

}  // namespace bivouac
