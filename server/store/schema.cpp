#include "server/store/schema.hpp"

#include <array>

namespace bivouac {
namespace {

constexpr const char* people_and_matches = R"sql(
CREATE TABLE users (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  resume_key BLOB UNIQUE,
  created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE sessions (
  token BLOB PRIMARY KEY,
  user_id INTEGER NOT NULL REFERENCES users,
  by_resume_link INTEGER NOT NULL,
  created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX sessions_of_user ON sessions (user_id);

CREATE TABLE scenarios (
  hash TEXT PRIMARY KEY,
  source BLOB NOT NULL
) STRICT;

CREATE TABLE matches (
  id INTEGER PRIMARY KEY,
  public_id TEXT NOT NULL UNIQUE,
  scenario TEXT NOT NULL REFERENCES scenarios,
  live INTEGER NOT NULL,
  needs_server INTEGER NOT NULL,
  header BLOB NOT NULL
) STRICT;
CREATE INDEX live_matches ON matches (id) WHERE live = 1;
CREATE INDEX matches_needing_server ON matches (id) WHERE needs_server = 1;

CREATE TABLE match_users (
  user_id INTEGER NOT NULL,
  ended INTEGER NOT NULL,
  match_id INTEGER NOT NULL REFERENCES matches,
  PRIMARY KEY (user_id, ended, match_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX users_of_match ON match_users (match_id);

-- Apart from matches, because every order rewrites it.
CREATE TABLE positions (
  match_id INTEGER PRIMARY KEY REFERENCES matches,
  revision INTEGER NOT NULL,
  progress BLOB NOT NULL,
  state_format INTEGER NOT NULL,
  state BLOB NOT NULL
) STRICT;

CREATE TABLE steps (
  match_id INTEGER NOT NULL,
  number INTEGER NOT NULL,
  request BLOB NOT NULL,
  step BLOB NOT NULL,
  PRIMARY KEY (match_id, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE chat (
  match_id INTEGER NOT NULL REFERENCES matches,
  number INTEGER NOT NULL,
  line BLOB NOT NULL,
  PRIMARY KEY (match_id, number)
) STRICT, WITHOUT ROWID;

-- One row: the time against which clocks are read.
CREATE TABLE uptime (ms INTEGER NOT NULL) STRICT;
INSERT INTO uptime VALUES (0);
)sql";

}  // namespace

std::span<const char* const> migrations() {
  static constexpr std::array all{people_and_matches};
  return all;
}

}  // namespace bivouac
