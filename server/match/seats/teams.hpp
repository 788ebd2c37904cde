// T1: dividing a side's commands among its seats.
#pragma once

#include <optional>
#include <vector>

#include "server/match/seats/plan.hpp"

namespace bivouac {

inline constexpr int max_seats_a_side = 8;

// The seats of a side but its first, which has all the rest.
using Division = std::vector<Teammate>;

Result<PerSide<Division>> teammates_from(const Battle& battle,
                                         const google::protobuf::RepeatedPtrField<api::Team>& teams);

// Shares that are as even as whole commands allow; nothing if there are too few commands.
std::optional<Division> even_division(const api::SideInfo& side, int players);

}  // namespace bivouac
