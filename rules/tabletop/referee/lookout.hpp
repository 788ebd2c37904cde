// B19 has sight and captures checked at every step of a march. This finds the few steps at which that can matter.
#pragma once

#include <vector>

#include "rules/tabletop/open/path.hpp"
#include "rules/tabletop/referee/sight.hpp"

namespace bivouac::tabletop {

// What may have changed since the step before.
struct Lookout {
  Pieces sightlines;
  bool captures = false;

  [[nodiscard]] bool empty() const { return sightlines.empty() && !captures; }
};

// One for each step up to `last_step`, by its number. The mover must stand at the start of the path.
std::vector<Lookout> plan_lookouts(const Board& truth, const Mover& mover, const Path& path, int last_step,
                                   const Lookout& among = {Pieces::all(), true});

}  // namespace bivouac::tabletop
