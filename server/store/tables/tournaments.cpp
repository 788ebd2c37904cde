#include "server/club/tournaments/tables.hpp"
#include "server/store/schema.hpp"
#include "server/store/sql_tables.hpp"

namespace bivouac {
namespace {

class SqlTournaments final : public TournamentTables {
 public:
  explicit SqlTournaments(Sql& sql) : sql_(sql) {}

  std::optional<std::string> load(const std::string& id) override {
    return sql_.one("SELECT body FROM tournaments WHERE public_id = ?1", {id}, first_bytes);
  }

  void save(const TournamentWrite& write) override {
    sql_.execute(
        "INSERT INTO tournaments (public_id, club, ended, body) VALUES (?1, ?2, ?3, ?4) "
        "ON CONFLICT (public_id) DO UPDATE SET ended = ?3, body = ?4",
        {write.id, write.club, write.ended, Blob{write.body}});
  }

  std::vector<TournamentRow> of_club(const std::string& club, std::int64_t before, int most) override {
    return sql_.all("SELECT id, body FROM tournaments WHERE club = ?1 AND id < ?2 ORDER BY id DESC LIMIT ?3",
                    {club, before, most}, [](const Row& row) { return TournamentRow{row.integer(0), row.bytes(1)}; });
  }

  int count_unfinished(const std::string& club) override {
    return static_cast<int>(
        *sql_.one("SELECT COUNT(*) FROM tournaments WHERE club = ?1 AND ended = 0", {club}, first_integer));
  }

  void add_entrant(const std::string& id, UserId user) override {
    sql_.execute("INSERT INTO tournament_entrants (user_id, tournament) VALUES (?1, ?2)", {user, id});
  }

  void remove_entrant(const std::string& id, UserId user) override {
    sql_.execute("DELETE FROM tournament_entrants WHERE user_id = ?1 AND tournament = ?2", {user, id});
  }

  std::vector<std::string> entered_by(UserId user, bool only_unfinished) override {
    return sql_.all(
        "SELECT public_id FROM tournament_entrants JOIN tournaments ON public_id = tournament "
        "WHERE user_id = ?1 AND ended <= ?2 ORDER BY id",
        {user, !only_unfinished}, first_bytes);
  }

  void keep_scenario(const std::string& id, const std::string& text) override {
    sql_.execute(
        "INSERT INTO tournament_scenarios (tournament, source) VALUES (?1, ?2) "
        "ON CONFLICT (tournament) DO UPDATE SET source = ?2",
        {id, Blob{text}});
  }

  std::string scenario(const std::string& id) override {
    return sql_.one("SELECT source FROM tournament_scenarios WHERE tournament = ?1", {id}, first_bytes).value_or("");
  }

  void save_status(const std::string& id, const MatchStatusRow& row) override {
    sql_.send(
        "INSERT INTO tournament_games (tournament, game, sighting) VALUES (?1, ?2, ?3) "
        "ON CONFLICT (tournament, game) DO UPDATE SET sighting = ?3",
        {id, row.match, Blob{row.status}});
  }

  std::vector<MatchStatusRow> statuses(const std::string& id) override {
    return sql_.all("SELECT game, sighting FROM tournament_games WHERE tournament = ?1", {id},
                    [](const Row& row) { return MatchStatusRow{row.bytes(0), row.bytes(1)}; });
  }

 private:
  Sql& sql_;
};

}  // namespace

const char* const tournament_schema = R"sql(
CREATE TABLE tournaments (
  id INTEGER PRIMARY KEY,
  public_id TEXT NOT NULL UNIQUE,
  club TEXT NOT NULL,
  ended INTEGER NOT NULL,
  body BLOB NOT NULL
) STRICT;
CREATE INDEX tournaments_of_club ON tournaments (club, id);
CREATE INDEX unfinished_tournaments ON tournaments (club) WHERE ended = 0;

CREATE TABLE tournament_scenarios (
  tournament TEXT PRIMARY KEY,
  source BLOB NOT NULL
) STRICT;

CREATE TABLE tournament_entrants (
  user_id INTEGER NOT NULL,
  tournament TEXT NOT NULL,
  PRIMARY KEY (user_id, tournament)
) STRICT, WITHOUT ROWID;

CREATE TABLE tournament_games (
  tournament TEXT NOT NULL,
  game TEXT NOT NULL,
  sighting BLOB NOT NULL,
  PRIMARY KEY (tournament, game)
) STRICT, WITHOUT ROWID;
)sql";

std::shared_ptr<TournamentTables> tournament_tables(Sql& sql) { return std::make_shared<SqlTournaments>(sql); }

}  // namespace bivouac
