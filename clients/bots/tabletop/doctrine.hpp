// What sets one level of play apart from another.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "rules/tabletop/open/geometry.hpp"

namespace bivouac::tabletop::bots {

// Whole numbers, so that a seed gives the same game on every machine.
using Worth = int;  // thousandths of a victory point
using Share = int;  // thousandths: a chance or a weight

inline constexpr Worth point = 1000;
inline constexpr Share whole = 1000;

constexpr int part(int value, Share share) { return scaled(value, share, whole); }

// A cheap way to play, against which a scenario's balance is checked.
enum class Habit : std::uint8_t { none, never_fire, never_charge, sit_still, wait_in_the_dark, run_away, hit_and_run };

struct Doctrine {
  Habit habit = Habit::none;
  // Places hidden enemies by their ghosts, the roster and the zones.
  bool guesses = false;
  // Tries more moves and pairs of chargers, and asks what a charge leaves it open to.
  bool thorough = false;
  bool chooses_set_up = false;
  // Chooses formations and standing orders, minds its friends when it fires, and takes stray commanders.
  bool drilled = true;
  // Of its figures, how many must be able to charge before it wakes the enemy.
  Share together = 700;
  // The weights of the enemy's reply, of this turn's volley and of next turn's attack.
  Share caution = 300;
  Share volley = 1000;
  Share follow_up = 600;
  // How much more cautious it grows for each point that it believes itself ahead.
  Share caution_per_point = 0;
  // For each turn's march from the objective, this much of a unit's worth.
  Share urgency = 60;
  // What a charge must gain over a volley.
  Worth charge_margin = 0;
  // How far behind the objective an army that starts asleep sets up.
  Length set_back = 6 * inch;
  // It misjudges each choice by up to this.
  Worth blur = 0;
};

std::optional<Doctrine> doctrine_of(std::string_view level);

}  // namespace bivouac::tabletop::bots
