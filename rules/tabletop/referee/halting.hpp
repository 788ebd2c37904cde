// B26: where each piece of a body stops, when one of its units sights the enemy.
#pragma once

#include <optional>
#include <vector>

#include "rules/tabletop/open/plan.hpp"
#include "rules/tabletop/referee/world.hpp"

namespace bivouac::tabletop {

// A leg is made no further than this step.
struct Rein {
  int steps = 0;
  Reason why;
};

struct ReinedLeg {
  const Leg* leg;
  std::optional<Rein> rein;
};

// The legs in an order in which each has room, or nothing if no halt comes of them. A halt is given only if making
// these legs shows the side the enemy that causes it, so it tells of nobody who stays unseen (K4).
std::optional<std::vector<ReinedLeg>> halt_together(const World& world, const MovePlan& plan);

inline constexpr Reason halted_on_sighting{"B7", "It halted on sighting the enemy."};

}  // namespace bivouac::tabletop
