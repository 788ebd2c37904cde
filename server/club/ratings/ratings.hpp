#pragma once

#include "server/club/context.hpp"
#include "server/club/ratings/tables.hpp"
#include "server/match/model/position.hpp"

namespace bivouac {

// Rates the games in the queue, in the order of their ends. A game joins the queue in the transaction that ends it and
// leaves it in the one that changes the ratings, so it counts exactly once.
class Ratings {
 public:
  explicit Ratings(const ClubContext& context);
};

// Part of the transaction in which a match ends.
void queue_for_rating(ClubTables& tables, MatchKey key, const Position& match, Millis now);

// A rating grows less certain while its player is idle.
glicko::Strength strength_at(const StoredRating& rating, Millis time);
int whole_points(double points);

}  // namespace bivouac
