#pragma once

namespace bivouac::hex {

// What sets one bot apart from another. Worths are in points, where a fresh unit of troops is 10.
struct Temperament {
  // How its own losses weigh against the enemy's, when it must attack and when time is on its side.
  double caution_attacking = 0.6;
  double caution_holding = 0.9;
  // The worth of a step toward the enemy, in the same two cases. Below 0, it runs.
  double advance_attacking = 0.4;
  double advance_holding = 0.05;
  // The worth of a point of terrain, and of a bonus to one unit that is in the fight.
  double cover = 0.1;
  double support = 0.2;
  // The most that it pays to save a card of ammunition, and to make the enemy spend one that he cannot spare.
  double thrift = 0.6;
  double drain = 0.3;
  // The share of a unit's worth that lasts until it breaks. The more, the more it finishes off the wounded.
  double focus = 0.4;
  double own_focus = 0.4;
  // How much more a wound is worth for each other unit that could follow it up.
  double teamwork = 0;
  // The worth of each friend near a unit that is in the fight.
  double cohesion = 0;
  // What a rush and an assault must gain before it makes them.
  double rush_reserve = 0;
  double assault_reserve = 0;
  double quality = 0;
  double crowd = 0;
  double wounded = 0;
  double vital_worth = 60;
  double commander_worth = 6;

  // How far it heeds what the enemy could do next turn to its troops, and to its commanders.
  double foresight = 0;
  double commander_foresight = 0.5;
  // How far it trusts that an enemy with another target will take that one.
  double reading = 0;

  // The most by which it misjudges a choice.
  double error = 0;

  bool moves = true;
  bool fires = true;
  bool charges = true;
  // Whether it marches on the enemy's vital unit and not on the nearest.
  bool hunts = false;
};

}  // namespace bivouac::hex
