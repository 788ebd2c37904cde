#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/club/tables.hpp"

namespace bivouac {

struct TournamentRow {
  std::int64_t key;
  std::string body;  // a stored Tournament
};

struct TournamentWrite {
  std::string id;
  std::string club;
  bool ended;
  std::string body;
};

struct MatchStatusRow {
  std::string match;
  std::string status;  // a stored MatchStatus
};

// A call throws if the database fails.
class TournamentTables {
 public:
  virtual ~TournamentTables() = default;

  virtual std::optional<std::string> load(const std::string& id) = 0;
  virtual void save(const TournamentWrite& write) = 0;
  // Newest first, from below `before`.
  virtual std::vector<TournamentRow> of_club(const std::string& club, std::int64_t before, int most) = 0;
  virtual int count_unfinished(const std::string& club) = 0;

  virtual void add_entrant(const std::string& id, UserId user) = 0;
  virtual void remove_entrant(const std::string& id, UserId user) = 0;
  // Ids, oldest first.
  virtual std::vector<std::string> entered_by(UserId user, bool only_unfinished) = 0;

  // The tournament's own copy of its scenario.
  virtual void keep_scenario(const std::string& id, const std::string& text) = 0;
  virtual std::string scenario(const std::string& id) = 0;

  // It touches one row, which no club transaction writes.
  virtual void save_status(const std::string& id, const MatchStatusRow& row) = 0;
  virtual std::vector<MatchStatusRow> statuses(const std::string& id) = 0;
};

}  // namespace bivouac
