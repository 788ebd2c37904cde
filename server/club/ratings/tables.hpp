#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "server/club/ratings/glicko.hpp"
#include "server/club/tables.hpp"

namespace bivouac {

// Stored as numbers, which are half-points.
enum class GameScore : std::uint8_t { loss = 0, draw = 1, win = 2 };

// In the order of the sides.
using RatedPlayers = std::array<UserId, 2>;

// A game that has ended, and has yet to change its players' ratings.
struct GameToRate {
  MatchKey match;
  std::string battle;
  std::string title;
  RatedPlayers players;
  GameScore score;  // the first player's
  Millis ended_at;
};

struct StoredRating {
  UserId user = 0;
  std::string name;
  std::string battle;
  std::string title;
  glicko::Strength strength;  // as it was at `played_at`
  Millis played_at{};
  std::array<int, 3> games{};  // by score
};

// One player's part in a rated game. The names and the header are filled in when it is read.
struct RatedGame {
  UserId user;
  UserId opponent;
  MatchKey match;
  GameScore score;
  int rating_before;
  int rating_after;
  Millis ended_at;
  std::int64_t number;  // counts this player's rated games
  std::string name;
  std::string opponent_name;
  std::string header;
};

class RatingTables {
 public:
  virtual ~RatingTables() = default;

  virtual void note_begun_by_guest(MatchKey match) = 0;
  virtual bool begun_by_guest(const std::string& match_id) = 0;

  // Who began a rated game whose seat changes hands. Only the first note is kept.
  virtual void note_first_players(MatchKey match, const RatedPlayers& players) = 0;
  virtual std::optional<RatedPlayers> first_players(const std::string& match_id) = 0;

  virtual void enqueue(const GameToRate& game) = 0;
  // Takes the earliest out of the queue.
  virtual std::optional<GameToRate> dequeue() = 0;
  virtual bool is_queued(const std::string& match_id) = 0;

  virtual std::optional<StoredRating> rating(UserId user, const std::string& battle) = 0;
  virtual void save(const StoredRating& rating) = 0;
  virtual std::vector<StoredRating> ratings_of(UserId user) = 0;
  // Best first. With a club's id, its members only. Nobody who has been deleted is listed.
  virtual std::vector<StoredRating> best(const std::string& battle, const std::string& club, int most) = 0;

  virtual void add_result(const RatedGame& game) = 0;
  virtual std::vector<RatedGame> results_of(const std::string& match_id) = 0;
  // Latest first, from below this number.
  virtual std::vector<RatedGame> history(UserId user, std::int64_t before, int most) = 0;

  // For an account that is deleted. Its opponents keep their own results.
  virtual void forget(UserId user) = 0;
};

}  // namespace bivouac
