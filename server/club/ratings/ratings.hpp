#pragma once

#include "server/club/context.hpp"
#include "server/club/ratings/tables.hpp"
#include "server/match/live/match_event.hpp"

namespace bivouac {

// Rates the games in the queue, in the order of their ends. A game joins the queue in the transaction that ends it and
// leaves it in the one that changes the ratings, so it counts exactly once.
class Ratings {
 public:
  explicit Ratings(const ClubContext& context);
};

// Part of a match's transaction. It notes who began a rated game before their seats pass to others, and queues the game
// as it ends.
void update_ratings(ClubTables& tables, MatchKey key, const MatchEvent& event);
// For an account that has been deleted, once it has given up its games: they are rated against its true strength first.
void forget_ratings(ClubTables& tables, UserId user);

// A rating grows less certain while its player is idle.
glicko::Strength strength_at(const StoredRating& rating, Millis time);
int whole_points(double points);

}  // namespace bivouac
