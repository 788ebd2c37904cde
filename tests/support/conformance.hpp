#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "rules/core/battle.hpp"

namespace bivouac::test {

// One seeded game of random play under any rule set.
struct RandomGame {
  Options options;  // over the scenario's standard ones
  std::uint64_t seed = 1;
  int max_orders = 20'000;
  // Each suggestion is tried before every so many orders; before the others, only the one that is picked.
  int try_all_every = 10;
  // Orders that are never suggested, legal or not. Each is tried, and one that is accepted is sometimes played.
  std::function<std::vector<api::Order>(const api::View&, Seat, SeededDice&)> other_orders;
};

struct Played {
  int orders = 0;
  int refusals = 0;
  int questions = 0;
  std::optional<Ending> ending;
};

// Plays the game and fails the running test, with the seed and the order, at the first of these that does not hold:
// - the game ends; until then a seat is awaited, awaited seats have suggestions, and other seats have none;
// - every suggestion is accepted, and so is a question's order for no answer;
// - preview and apply refuse the same orders in the same words, old and garbled ones too;
// - no order changes the state that it is given to, and a refusal rolls no die;
// - save then load gives the same bytes, status, views and next step;
// - each viewer's view with its changes is its next view, and a viewer with no news has the view that it had.
Played expect_conformance(const Battle& battle, const RandomGame& game);

// The message with one field, chosen by the dice, cleared or given a wild value.
api::Order garbled(api::Order order, SeededDice& dice);

}  // namespace bivouac::test
