#pragma once

#include <vector>

#include "rules/hex/open/bars.hpp"
#include "rules/hex/open/messages.hpp"
#include "rules/hex/open/orders.hpp"

namespace bivouac::hex {

// The hexes in which a unit could end a move, whatever the phase (H8, H9, H29).
class Reach {
 public:
  struct Stop {
    Hex hex;
    int cost;
    std::size_t from;  // the stop before this one on a cheapest path
    bool free;         // a friend's hex is only passed through
  };

  Reach(const Position& position, UnitId unit);

  // The unit's own hex comes first.
  [[nodiscard]] auto stops() const { return stops_ | std::views::filter(&Stop::free); }
  // Those in which a friend stands too.
  [[nodiscard]] const std::vector<Stop>& passed() const { return stops_; }
  [[nodiscard]] const Stop* find(Hex hex) const;
  [[nodiscard]] std::vector<Hex> path_to(const Stop& stop) const;

 private:
  std::vector<Stop> stops_;
};

// Whether a unit of the side in turn may move at all now.
Bar bar_to_moving(const Position& position, UnitId unit);
// Whether such a unit may make this move.
Bar bar_to_move(const Position& position, const Move& move);

// H8: infantry stop on entering a hex next to an enemy.
bool halts(const Position& position, UnitId unit, Hex to);

void make_move(Position& position, const Move& move, Log log);
// One hex, without turning, as part of a charge.
void displace(Position& position, UnitId unit, Hex to, v1::MoveKind kind, Log log);

inline constexpr int unreachable = 999;

// For each cell, the steps over passable ground to the nearest of the goals, or `unreachable`.
std::vector<int> steps_to(const Setup& setup, const std::vector<Hex>& goals);

// The facing at a hex that has the most enemies in range and arc, and then looks at the nearest.
Facing facing_the_enemy(const Position& position, UnitId unit, Hex at);

}  // namespace bivouac::hex
