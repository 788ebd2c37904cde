// B7, B8, B18 to B20: movements made on the true table, a step at a time, with all who see them.
#pragma once

#include <optional>
#include <vector>

#include "rules/tabletop/open/plan.hpp"
#include "rules/tabletop/referee/world.hpp"

namespace bivouac::tabletop {

struct March {
  PieceId id;
  Path path;
  int last_step;
  pb::Event::Moved::Kind kind;
  std::optional<Reason> halt;  // why `last_step` is short of the end
  std::vector<int> dice;
  std::uint64_t heedless_of = 0;  // B26, B27: the enemy units, by their bits, that it may sight and not halt
};

struct Marched {
  int step = 0;          // a commander may be captured on the way
  bool sighted = false;  // B7: which halts a leg
};

Marched make_march(Play& play, const March& march);
// B18: shows the enemy that stopped a mover, if one did.
void reveal(Play& play, const std::optional<Obstacle>& obstacle);

void make_move(Play& play, const MovePlan& plan);
void make_manoeuvre(Play& play, const Manoeuvre& manoeuvre);

// A withdrawal, or if the unit is broken a retreat, with N14. B14 gives a melee's loser its `heading`.
void fall_back(Play& play, PieceId id, std::optional<Point> heading = {});

// B8: as the Move phase begins and ends.
void note_starting_places(World& world);
void lose_those_who_drew_back(Play& play);

}  // namespace bivouac::tabletop
