#include "rules/tabletop/open/path.hpp"

#include <cstdlib>

#include "rules/core/refusal.hpp"
#include "rules/tabletop/open/troops.hpp"

namespace bivouac::tabletop {
namespace {

Length formed_allowance(const pb::Rules& rules, const Unit& unit) {
  if (unit.is_guns()) return rules.move_limbered();
  if (unit.arm == pb::ARM_HORSE) return rules.move_horse();
  if (unit.skirmishing()) return rules.move_skirmish();
  return unit.in_column() ? rules.move_column() : rules.move_line();
}

Length furthest_corner(const Footprint& from, const Footprint& to) {
  Point longest = to.centre - from.centre;
  if (from.facing != to.facing) {
    const auto starts = corners(from);
    const auto ends = corners(to);
    for (std::size_t i = 0; i < starts.size(); ++i) {
      const Point way = ends[i] - starts[i];
      if (dot(way, way) > dot(longest, longest)) longest = way;
    }
  }
  return length_of(longest);
}

// A little more than the arc through which a corner turns.
Length corner_arc(const Footprint& footprint, Angle turn) {
  return turn == 0 ? 0 : divided_up(length_of({footprint.front, footprint.depth}) * std::abs(turn), 114);
}

}  // namespace

Mover mover_of(const pb::Rules& rules, const Unit& unit) {
  const Length allowance = formed_allowance(rules, unit);
  return {unit.id,
          unit.side,
          unit.footprint,
          unit.formation,
          unit.formed() ? allowance : rounded(allowance, 2),
          unit.orders.move_left};
}

Mover mover_of(const pb::Rules& rules, const Commander& commander) {
  return {.id = commander.id,
          .side = commander.side,
          .footprint = footprint_of(rules, commander),
          .allowance = rules.move_commander(),
          .move_left = commander.move_left};
}

Mover mover_of(const Board& board, PieceId id) {
  if (const Unit* unit = board.unit(id)) return mover_of(board.rules(), *unit);
  const Commander* commander = board.commander(id);
  ensure(commander != nullptr, "a mover is on the board");
  return mover_of(board.rules(), *commander);
}

Cost leg_cost(const Table& table, const Mover& mover, const Footprint& to) {
  if (mover.turns_only()) return {};
  const Point start = mover.footprint.centre;
  const bool by_centre = mover.is_commander() || mover.formation == pb::FORMATION_SKIRMISH;
  Cost cost{.distance = by_centre ? length_of(to.centre - start) : furthest_corner(mover.footprint, to)};
  if (mover.formation == pb::FORMATION_COLUMN && table.is_in(pb::TERRAIN_KIND_ROAD, start) &&
      table.is_in(pb::TERRAIN_KIND_ROAD, to.centre)) {
    cost.road = cost.distance - scaled(cost.distance, table.rules().road_percent(), 100);
    return cost;
  }
  cost.rough = table.rough_along(start, to.centre);
  cost.fences = table.fences_between(start, to.centre) * table.rules().fence_cost();
  return cost;
}

Path::Path(const Footprint& from, const Footprint& to)
    : from_(from),
      way_(to.centre - from.centre),
      turn_(turn_between(from.facing, to.facing)),
      length_(length_of(way_)),
      steps_(std::max(1, divided_up(length_ + corner_arc(from, turn_), step_length))) {}

Footprint Path::at(int step, int parts) const {
  const int whole = steps_ * parts;
  return {from_.centre + Point{scaled(way_.x, step, whole), scaled(way_.y, step, whole)},
          normal(from_.facing + scaled(turn_, step, whole)), from_.front, from_.depth};
}

Reason reason_for(const Obstacle& obstacle) {
  switch (obstacle.kind) {
    case Obstacle::Kind::too_far: return {"B6", "That is further than its move allows."};
    case Obstacle::Kind::deployed: return {"B6", "Deployed guns only turn; limber them to move."};
    case Obstacle::Kind::edge: return {"B6", "Nobody may leave the table."};
    case Obstacle::Kind::building: return {"B18", "A building is in the way."};
    case Obstacle::Kind::enemy: return {"B7", "Only a charge may come that close to the enemy."};
    case Obstacle::Kind::capture: return {"B15", "So near the enemy with no escort, he would be captured."};
    case Obstacle::Kind::friendly: break;
  }
  return {"B7", "It may pass through a friend, but not stop on one."};
}

Reason reason_for_stopping(const Obstacle& obstacle) {
  switch (obstacle.kind) {
    case Obstacle::Kind::too_far: return {"B6", "Goes as far as its move allows."};
    case Obstacle::Kind::deployed: return reason_for(obstacle);
    case Obstacle::Kind::edge: return {"B6", "Stops at the edge of the table."};
    case Obstacle::Kind::building: return {"B18", "Stops at a building."};
    case Obstacle::Kind::enemy: return {"B7", "Stops as near the enemy as it can without charging."};
    case Obstacle::Kind::capture: return {"B15", "Stops short of the enemy, who would capture him."};
    case Obstacle::Kind::friendly: break;
  }
  return {"B7", "Stops short of a friend."};
}

Walk::Walk(const Board& board, const Mover& mover, Length span, Length keep_off)
    : table_(board.table.get()), keep_off_(keep_off) {
  if (mover.is_commander()) return;  // B1: he may overlap any unit
  for (const Unit& unit : board.units) {
    if (unit.id == mover.id || surely_beyond(mover.footprint, unit.footprint, span + keep_off)) continue;
    if (unit.side == mover.side) {
      friends_.push_back({unit.id, unit.footprint, 0});
    } else {
      const bool far = surely_beyond(mover.footprint, unit.footprint, keep_off);
      enemies_.push_back({unit.id, unit.footprint, far ? keep_off : distance(mover.footprint, unit.footprint)});
    }
  }
}

std::optional<Obstacle> Walk::step_to(const Footprint& position) {
  if (!table_->holds(position)) return Obstacle{Obstacle::Kind::edge};
  if (table_->overlaps_building(position)) return Obstacle{Obstacle::Kind::building};
  for (Neighbour& enemy : enemies_) {
    const Length gap =
        surely_beyond(position, enemy.footprint, keep_off_) ? keep_off_ + 1 : distance(position, enemy.footprint);
    if ((under(gap, keep_off_) && under(gap, enemy.widest_gap)) || (gap == 0 && overlap(position, enemy.footprint))) {
      return Obstacle{Obstacle::Kind::enemy, enemy.id};
    }
    enemy.widest_gap = std::max(enemy.widest_gap, gap);
  }
  return std::nullopt;
}

PieceId Walk::friend_under(const Footprint& position) const {
  const auto found =
      std::ranges::find_if(friends_, [&](const Neighbour& other) { return overlap(position, other.footprint); });
  return found == friends_.end() ? 0 : found->id;
}

std::optional<Obstacle> obstacle_at(const Board& board, const Mover& mover, const Footprint& position) {
  const Length span = length_of(position.centre - mover.footprint.centre) + position.front + position.depth;
  Walk walk(board, mover, span, board.rules().keep_off());
  if (const auto obstacle = walk.step_to(position)) return obstacle;
  if (const PieceId other = walk.friend_under(position)) return Obstacle{Obstacle::Kind::friendly, other};
  return std::nullopt;
}

Stop follow(const Board& board, const Mover& mover, const Path& path, Length keep_off, std::optional<Length> budget) {
  Stop stop;
  // Not even a road goes further, so the rest of a long drag is never walked.
  const Length span = budget ? std::min(path.length(), scaled(*budget + step_length, 100, board.rules().road_percent()))
                             : path.length();
  const int most =
      span < path.length() ? std::min(path.steps(), scaled(path.steps(), span, path.length()) + 1) : path.steps();
  Walk walk(board, mover, span + 2 * step_length, keep_off);
  while (stop.step < most && !stop.hit) {
    stop.hit = walk.step_to(path.at(stop.step + 1));
    if (!stop.hit) ++stop.step;
  }
  if (stop.step < path.steps()) stop.why = stop.hit.value_or(Obstacle{Obstacle::Kind::too_far});
  for (; stop.step > 0; --stop.step) {
    const Footprint position = path.at(stop.step);
    if (budget && !within(leg_cost(*board.table, mover, position).total(), *budget)) {
      stop.why = Obstacle{Obstacle::Kind::too_far};
    } else if (const PieceId other = walk.friend_under(position)) {
      stop.why = Obstacle{Obstacle::Kind::friendly, other};
    } else {
      break;
    }
  }
  return stop;
}

}  // namespace bivouac::tabletop
