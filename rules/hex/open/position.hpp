#pragma once

#include <optional>
#include <ranges>
#include <vector>

#include "rules/core/effort.hpp"
#include "rules/hex/open/setup.hpp"

namespace bivouac::hex {

struct Token {
  Hex at;
  int strength = 0;
  Facing facing = Facing::east;
  bool broken = false;

  // These last until the change of turn.
  v1::Phase moved_in = v1::PHASE_UNSPECIFIED;
  bool attacked = false;
  bool halted = false;
  bool evaded = false;

  [[nodiscard]] bool moved() const { return moved_in != v1::PHASE_UNSPECIFIED; }
  bool operator==(const Token&) const = default;
};

struct Turn {
  int number = 0;
  Side side = Side::first;
  v1::Phase phase = v1::PHASE_UNSPECIFIED;
  bool movement_closed = false;

  bool operator==(const Turn&) const = default;
};

struct Charge {
  UnitId unit = no_unit;
  UnitId target = no_unit;
  v1::ChargeKind kind = v1::CHARGE_KIND_UNSPECIFIED;
  std::optional<Hex> step;

  bool operator==(const Charge&) const = default;
};

// All of a game that is open: everything but the standing orders (H30). Cheap to copy, so a bot can play on a copy.
class Position {
 public:
  // The tokens must stand on distinct hexes of the map.
  Position(const Setup& setup, std::vector<Token> tokens);

  [[nodiscard]] const Setup& setup() const { return *setup_; }
  [[nodiscard]] const Token& token(UnitId id) const { return tokens_[id - 1]; }
  // Change a token's hex with `place`, and its strength with `wound`.
  [[nodiscard]] Token& token(UnitId id) { return tokens_[id - 1]; }
  [[nodiscard]] const std::vector<Token>& tokens() const { return tokens_; }
  [[nodiscard]] int strength_to_break(UnitId id) const { return token(id).strength - setup_->card(id).breaks_at(); }
  [[nodiscard]] int troops_broken(Side side) const { return troops_broken_[side]; }
  [[nodiscard]] bool over() const { return turn.phase == v1::PHASE_OVER; }

  // The units of a side that are on the board.
  [[nodiscard]] auto units(Side side) const {
    return setup_->units(side) | std::views::filter([this](UnitId id) { return !token(id).broken; });
  }
  [[nodiscard]] auto enemies_of(UnitId id) const {
    const Side enemy = enemy_of(setup_->side(id));
    exert(2 * std::ssize(setup_->units(enemy)));
    return units(enemy);
  }

  [[nodiscard]] UnitId occupant(Hex hex) const { return setup_->on_map(hex) ? occupants_[setup_->cell(hex)] : no_unit; }
  [[nodiscard]] bool may_stand(UnitId id, Hex hex) const {
    return setup_->may_tread(id, hex) && occupant(hex) == no_unit;
  }
  [[nodiscard]] int enemies_next_to(Hex hex, Side side) const;

  void place(UnitId id, Hex hex);
  // Takes the unit off the board if that breaks it.
  void wound(UnitId id, int damage);

  Turn turn;
  PerSide<int> ammunition;
  // H36: the latest turn in which a die was rolled, if a lull can end the battle.
  int last_fight = 0;
  // H32: the charge, its step taken, whose target is being asked.
  std::optional<Charge> question;
  // H24.
  UnitId further_move = no_unit;
  v1::Undo undo = v1::UNDO_BARRED_BY_TURN;

 private:
  const Setup* setup_;
  std::vector<Token> tokens_;
  std::vector<std::uint8_t> occupants_;
  PerSide<int> troops_broken_;
};

// H15: "half" is at or below half, although one printed sentence says "more than half".
constexpr int breaking_strength(int full_strength) { return full_strength / 2; }

}  // namespace bivouac::hex
