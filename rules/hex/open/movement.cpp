#include "rules/hex/open/movement.hpp"

#include <bitset>

#include "rules/hex/open/turn.hpp"

namespace bivouac::hex {
namespace {

void tell_move(const Position& position, UnitId unit, const std::vector<Hex>& path, v1::MoveKind kind,
               std::vector<api::Event>& log) {
  auto& moved = *new_event(log).mutable_moved();
  moved.set_unit(unit);
  write(path, *moved.mutable_path());
  moved.set_facing(message_of(position.token(unit).facing));
  moved.set_kind(kind);
}

}  // namespace

// A hex costs the same from every side, so the first path to reach it, cheapest first, is the best.
Reach::Reach(const Position& position, UnitId unit) {
  const Setup& setup = position.setup();
  const bool infantry = setup.is_infantry(unit);
  const int allowance = setup.card(unit).move();
  std::bitset<std::size_t{max_map_side} * max_map_side> seen;
  stops_.reserve((3 * allowance * (allowance + 1)) + 1);
  stops_.push_back({position.token(unit).at, 0, 0, true});
  seen.set(setup.cell(position.token(unit).at));

  const auto spread_from = [&](std::size_t from) {
    exert(20);
    for (const Facing facing : all_facings) {
      const Hex hex = neighbour(stops_[from].hex, facing);
      if (!setup.may_tread(unit, hex) || seen[setup.cell(hex)]) continue;
      seen.set(setup.cell(hex));
      const UnitId other = position.occupant(hex);
      if (other != no_unit && setup.side(other) != setup.side(unit)) continue;
      const int cost = stops_[from].cost + (infantry ? 1 : std::max(1, setup.terrain(hex).cost()));
      // H9: any unit may always move one hex.
      if (cost <= allowance || from == 0) stops_.push_back({hex, cost, from, other == no_unit});
    }
  };
  for (int spent = 0; spent < allowance; ++spent) {
    for (std::size_t from = 0; from < stops_.size(); ++from) {
      if (stops_[from].cost == spent) spread_from(from);
    }
  }
}

const Reach::Stop* Reach::find(Hex hex) const {
  const auto found = std::ranges::find(stops_, hex, &Stop::hex);
  return found != stops_.end() && found->free ? &*found : nullptr;
}

std::vector<Hex> Reach::path_to(const Stop& stop) const {
  std::vector<Hex> path{stop.hex};
  for (const Stop* at = &stop; at->cost > 0; at = &stops_[at->from]) path.push_back(stops_[at->from].hex);
  std::ranges::reverse(path);
  return path;
}

Bar bar_to_moving(const Position& position, UnitId unit) {
  if (position.further_move == unit) return Bar::none;
  if (position.turn.phase == v1::PHASE_VOLLEY) return Bar::volley_only_fire;
  if (const Bar bar = bar_to_moving_or_firing(position, unit); bar != Bar::none) return bar;
  if (position.token(unit).moved()) return Bar::already_moved;
  return position.turn.movement_closed ? Bar::movement_closed : Bar::none;
}

Bar bar_to_move(const Position& position, const Move& move) {
  const Setup& setup = position.setup();
  const Token& token = position.token(move.unit);
  if (move.to == token.at) return move.facing == token.facing ? Bar::no_change : Bar::none;
  if (!setup.on_map(move.to)) return Bar::off_map;
  if (!setup.passable(move.to)) return Bar::impassable;
  if (!setup.may_tread(move.unit, move.to)) return Bar::confined;
  if (position.occupant(move.to) != no_unit) return Bar::occupied;
  if (adjacent(token.at, move.to)) return Bar::none;
  if (setup.is_infantry(move.unit)) return Bar::infantry_too_far;
  return Reach(position, move.unit).find(move.to) == nullptr ? Bar::beyond_allowance : Bar::none;
}

bool halts(const Position& position, UnitId unit, Hex to) {
  const Setup& setup = position.setup();
  return setup.is_infantry(unit) && to != position.token(unit).at && position.enemies_next_to(to, setup.side(unit)) > 0;
}

void make_move(Position& position, const Move& move, Log log) {
  Token& token = position.token(move.unit);
  const bool further = position.further_move == move.unit;
  token.facing = move.facing;
  if (log != nullptr) {
    const Reach reach(position, move.unit);
    const Reach::Stop* stop = reach.find(move.to);
    ensure(stop != nullptr, "a legal move has a path");
    tell_move(position, move.unit, reach.path_to(*stop), further ? v1::MOVE_KIND_FURTHER_MOVE : v1::MOVE_KIND_MOVE,
              *log);
  }
  if (!further) token.moved_in = position.turn.phase;
  token.halted = halts(position, move.unit, move.to);
  position.place(move.unit, move.to);
  position.further_move = no_unit;
  position.undo = v1::UNDO_POSSIBLE;
}

void displace(Position& position, UnitId unit, Hex to, v1::MoveKind kind, Log log) {
  if (log != nullptr) tell_move(position, unit, {position.token(unit).at, to}, kind, *log);
  position.place(unit, to);
}

std::vector<int> steps_to(const Setup& setup, const std::vector<Hex>& goals) {
  exert(Effort{10} * setup.cell_count());
  std::vector<int> steps(setup.cell_count(), unreachable);
  std::vector<Hex> frontier = goals;
  frontier.reserve(steps.size());
  for (const Hex goal : goals) steps[setup.cell(goal)] = 0;
  for (std::size_t next = 0; next < frontier.size(); ++next) {
    const Hex from = frontier[next];
    for (const Facing facing : all_facings) {
      const Hex hex = neighbour(from, facing);
      if (!setup.on_map(hex) || steps[setup.cell(hex)] != unreachable || !setup.passable(hex)) continue;
      steps[setup.cell(hex)] = std::min(steps[setup.cell(from)] + 1, unreachable - 1);
      frontier.push_back(hex);
    }
  }
  return steps;
}

Facing facing_the_enemy(const Position& position, UnitId unit, Hex at) {
  PerFacing<int> covered;
  std::optional<Hex> nearest;
  for (const UnitId enemy : position.enemies_of(unit)) {
    const Hex there = position.token(enemy).at;
    if (!nearest || distance(at, there) < distance(at, *nearest)) nearest = there;
    if (distance(at, there) > position.setup().card(unit).range()) continue;
    for (const Facing facing : all_facings) {
      if (in_arc(at, facing, there)) ++covered[facing];
    }
  }
  const Facing present = position.token(unit).facing;
  if (!nearest) return present;
  return std::ranges::max(all_facings, {}, [&](Facing facing) {
    return std::tuple(covered[facing], ahead(at, facing, *nearest), facing == present);
  });
}

}  // namespace bivouac::hex
