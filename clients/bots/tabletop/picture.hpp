// The battle as a bot understands it from its side's view, with a price on every unit.
#pragma once

#include <vector>

#include "clients/bots/tabletop/guesses.hpp"

namespace bivouac::tabletop::bots {

struct Troop : Guess {
  int needs = 0;  // its leadership test
  Worth each_figure = 0;
  // What it costs its side, beyond the figures that it has just lost, to withdraw unformed and to break.
  Worth pushed = 0;
  Worth routed = 0;

  [[nodiscard]] Worth worth() const { return each_figure * unit.figures; }
};

// B16: ground that scores at the end.
struct Objective {
  const Feature* ground;
  Point centre;
  Worth worth;
};

struct Picture {
  Picture(Board seen, Side own, const Doctrine& given);

  Board board;  // the view, with the moves that have been planned so far
  Side side;
  Seat seat{side};  // it weighs the whole side's troops, and orders only these
  Doctrine doctrine;
  int turns_left;  // its own, after this one; before the alarm, if that came now
  int alarm_due;   // N15, N19: the last turn on which the attackers can choose to raise it
  bool enemy_replies;
  bool enemy_sleeps;  // and will not wake this turn, unless it charges
  std::vector<Objective> objectives;
  std::vector<Troop> friends;
  std::vector<Troop> foes;
  Worth lead = 0;  // if the game ended now, as far as it knows

  [[nodiscard]] const Table& table() const { return *board.table; }
  [[nodiscard]] const pb::Rules& rules() const { return board.rules(); }
  // The unit that an order would name, which for a flash is not the guess.
  [[nodiscard]] const Unit& as_shown(const Troop& foe) const {
    return foe.shown_as == 0 ? foe.unit : *board.unit(foe.shown_as);
  }
  [[nodiscard]] Length sight() const { return table().night() != nullptr ? table().night()->sight() : longest_table; }
  [[nodiscard]] Worth worth_of_commander(PieceId id) const;
};

// The first objective, or failing that the enemy's camp.
Point heart_of_battle(const Picture& picture);
// The formation in which a unit does most harm. Guns that can never deploy have none.
std::optional<pb::Formation> fighting_formation(const Table& table, const Unit& unit);
// B12, N14: natives lose nobody by withdrawing from a charge, so they should, and the enemy's will.
bool gives_way(const Table& table, const Unit& unit);
// B16.
bool can_hold_ground(const Unit& unit);

}  // namespace bivouac::tabletop::bots
