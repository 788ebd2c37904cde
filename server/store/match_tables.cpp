#include <algorithm>

#include "server/store/sql_tables.hpp"

namespace bivouac {
namespace {

class SqlMatches final : public MatchTables {
 public:
  explicit SqlMatches(Sql& sql) : sql_(sql) {}

  void create(const std::string& id, const std::string& scenario_hash, const std::string& scenario_text,
              const MatchWrite& first) override {
    sql_.execute("INSERT INTO scenarios (hash, source) VALUES (?1, ?2) ON CONFLICT DO NOTHING",
                 {scenario_hash, Blob{scenario_text}});
    const Listing& listing = *first.listing;
    const auto match = sql_.one(
        "INSERT INTO matches (public_id, scenario, live, needs_server, header) VALUES (?1, ?2, ?3, ?4, ?5) "
        "ON CONFLICT DO NOTHING RETURNING id",
        {id, scenario_hash, listing.live, listing.needs_server, Blob{listing.header}}, first_integer);
    if (!match) return;
    sql_.execute(
        "INSERT INTO positions (match_id, revision, progress, state_format, state) VALUES (?1, ?2, ?3, ?4, ?5)",
        {*match, first.revision, Blob{first.progress}, first.state->format, Blob{first.state->bytes}});
    add_step(*match, *first.step);
    add_users(*match, listing);
  }

  std::optional<StoredMatch> load(const std::string& id) override {
    auto match = sql_.one(
        "SELECT id, header, progress, state_format, state, source FROM matches "
        "JOIN positions ON match_id = id JOIN scenarios ON hash = scenario WHERE public_id = ?1",
        {id}, [](const Row& row) {
          return StoredMatch{row.integer(0),
                             row.bytes(1),
                             row.bytes(2),
                             {static_cast<int>(row.integer(3)), row.bytes(4)},
                             row.bytes(5)};
        });
    if (match) {
      match->uptime = Millis(sql_.one("SELECT ms FROM uptime", {}, first_integer).value_or(0));
      match->requests =
          sql_.all("SELECT request FROM steps WHERE match_id = ?1 AND length(request) > 0", {match->key}, first_bytes);
    }
    return match;
  }

  bool commit(MatchKey match, const MatchWrite& write) override {
    if (!move_position(match, write)) return false;
    if (write.step) add_step(match, *write.step);
    if (const auto& listing = write.listing) {
      sql_.execute("UPDATE matches SET live = ?2, needs_server = ?3, header = ?4 WHERE id = ?1",
                   {match, listing->live, listing->needs_server, Blob{listing->header}});
      sql_.execute("DELETE FROM match_users WHERE match_id = ?1", {match});
      add_users(match, *listing);
    }
    return true;
  }

  std::vector<StepRow> steps(MatchKey match, std::uint32_t from_number) override {
    return sql_.all("SELECT number, request, step FROM steps WHERE match_id = ?1 AND number >= ?2 ORDER BY number",
                    {match, from_number}, [](const Row& row) {
                      return StepRow{static_cast<std::uint32_t>(row.integer(0)), row.bytes(1), row.bytes(2)};
                    });
  }

  std::vector<std::string> needing_server() override {
    return sql_.all("SELECT public_id FROM matches WHERE needs_server = 1", {}, first_bytes);
  }

  void set_uptime(Millis reading) override { sql_.execute("UPDATE uptime SET ms = ?1", {reading.count()}); }

  std::uint32_t add_chat(MatchKey match, const std::string& line) override {
    return static_cast<std::uint32_t>(*sql_.one(
        "INSERT INTO chat (match_id, number, line) "
        "VALUES (?1, (SELECT coalesce(max(number), 0) + 1 FROM chat WHERE match_id = ?1), ?2) RETURNING number",
        {match, Blob{line}}, first_integer));
  }

  std::vector<ChatRow> chat(MatchKey match, int most) override {
    auto rows =
        sql_.all("SELECT number, line FROM chat WHERE match_id = ?1 ORDER BY number DESC LIMIT ?2", {match, most},
                 [](const Row& row) { return ChatRow{static_cast<std::uint32_t>(row.integer(0)), row.bytes(1)}; });
    std::ranges::reverse(rows);
    return rows;
  }

 private:
  bool move_position(MatchKey match, const MatchWrite& write) {
    if (!write.state) {
      return sql_.execute("UPDATE positions SET revision = ?2, progress = ?3 WHERE match_id = ?1 AND revision = ?2 - 1",
                          {match, write.revision, Blob{write.progress}}) == 1;
    }
    return sql_.execute(
               "UPDATE positions SET revision = ?2, progress = ?3, state_format = ?4, state = ?5 "
               "WHERE match_id = ?1 AND revision = ?2 - 1",
               {match, write.revision, Blob{write.progress}, write.state->format, Blob{write.state->bytes}}) == 1;
  }

  void add_step(MatchKey match, const StepRow& row) {
    sql_.execute("INSERT INTO steps (match_id, number, request, step) VALUES (?1, ?2, ?3, ?4)",
                 {match, row.number, Blob{row.request}, Blob{row.step}});
  }

  void add_users(MatchKey match, const Listing& listing) {
    for (const UserId user : listing.users) {
      sql_.execute("INSERT INTO match_users (user_id, ended, match_id) VALUES (?1, ?2, ?3)",
                   {user, listing.ended, match});
    }
  }

  Sql& sql_;
};

}  // namespace

std::unique_ptr<MatchTables> match_tables(Sql& sql) { return std::make_unique<SqlMatches>(sql); }

}  // namespace bivouac
