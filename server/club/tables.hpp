#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/match/position.hpp"

namespace bivouac {

// Whoever a token belongs to. A caller with no token has the id 0.
struct Caller : Person {
  std::string session;  // the hash of the token
  bool has_resume_link = false;
};

// Tokens and resume keys come here only as hashes.
class PeopleTables {
 public:
  virtual ~PeopleTables() = default;

  virtual UserId add_user(const std::string& name, Millis now) = 0;
  virtual void rename(UserId user, const std::string& name) = 0;

  virtual void add_session(const std::string& session, UserId user, bool by_resume_link, Millis now) = 0;
  virtual std::optional<Caller> caller(const std::string& session) = 0;

  virtual void set_resume_key(UserId user, const std::optional<std::string>& key) = 0;
  virtual std::optional<UserId> user_with_resume_key(const std::string& key) = 0;
  // Gives the sessions that it ended.
  virtual std::vector<std::string> end_resumed_sessions(UserId user, const std::string& except) = 0;
};

struct ListedMatch {
  MatchKey key;
  std::string header;
  std::string progress;
};

// Each list is newest first, and starts below `before`.
class ListTables {
 public:
  virtual ~ListTables() = default;

  virtual std::vector<ListedMatch> live(MatchKey before, int most) = 0;
  virtual std::vector<ListedMatch> of_user(UserId user, bool ended, MatchKey before, int most) = 0;
};

// What the club asks of the database. A call throws if the database fails.
class ClubTables {
 public:
  virtual ~ClubTables() = default;

  virtual PeopleTables& people() = 0;
  virtual ListTables& lists() = 0;
  virtual MatchTables& matches() = 0;
};

using ClubStore = Store<ClubTables>;

}  // namespace bivouac
