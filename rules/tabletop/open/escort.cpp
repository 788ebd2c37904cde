#include "rules/tabletop/open/escort.hpp"

#include "rules/tabletop/open/troops.hpp"

namespace bivouac::tabletop {
namespace {

bool is_left_behind(const Board& board, const Commander& commander, const Leg& leg) {
  if (!is_near_enemy(board, commander, board.rules().capture_range())) return false;
  Board marching = board;
  const Path path(leg.from, leg.to);
  for (int step = 1; step <= path.steps(); ++step) {
    marching.unit(leg.id)->footprint = path.at(step);
    if (is_captured(marching, commander)) return true;
  }
  return false;
}

}  // namespace

bool is_near_enemy(const Board& board, const Commander& commander, Length limit) {
  return is_near_unbroken(board, commander, enemy_of(commander.side), limit);
}

int safe_steps(const Board& board, Commander commander, const Path& path) {
  for (int step = 0; step < path.steps(); ++step) {
    commander.centre = path.at(step + 1).centre;
    if (is_captured(board, commander)) return step;
  }
  return path.steps();
}

Leg reined_in(const Board& board, const Commander& commander, Leg leg) {
  // A shorter leg has steps of its own, so it is checked again.
  while (!leg.goes_nowhere()) {
    const Path path(leg.from, leg.to);
    const int safe = safe_steps(board, commander, path);
    if (safe == path.steps()) break;
    leg = trimmed_leg(board, mover_of(board.rules(), commander), path.at(safe).centre, 0);
    leg.trimmed = Obstacle{Obstacle::Kind::capture};
  }
  return leg;
}

std::vector<PieceId> captured_during(const Board& board, const Leg& leg) {
  if (leg.goes_nowhere()) return {};
  if (const Commander* rider = board.commander(leg.id)) {
    const Path path(leg.from, leg.to);
    return safe_steps(board, *rider, path) < path.steps() ? std::vector{leg.id} : std::vector<PieceId>{};
  }
  std::vector<PieceId> captured;
  for (const Commander& commander : board.commanders) {
    if (commander.side == board.unit(leg.id)->side && is_left_behind(board, commander, leg)) {
      captured.push_back(commander.id);
    }
  }
  return captured;
}

}  // namespace bivouac::tabletop
