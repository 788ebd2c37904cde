#include "server/store/postgres/postgres.hpp"

#include "server/store/postgres/format.hpp"
#include "server/store/postgres/shared_trips.hpp"

namespace bivouac {
namespace {

// These fit in its 8,000 bytes.
constexpr std::ptrdiff_t hints_in_a_notification = 200;

// A server that hangs must not keep its locks, and no order is accepted before it is on the database's disk.
constexpr const char* session_settings =
    "SELECT set_config('idle_in_transaction_session_timeout', '10s', false), "
    "set_config('statement_timeout', '12s', false), "
    "set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), false)";

// Locks, prepared statements and LISTEN all belong to a session. A pooler that shares sessions out gives two idle
// connections the same one, or one connection several in turn.
void require_whole_sessions(PgConnection& one, const std::string& url) {
  if (!one.is_through_pooler()) return;
  const PgConnection other(url);
  if (one.session() != other.session() && one.keeps_its_session()) return;
  throw DatabaseError(
      "it is behind a pooler that shares sessions between clients. Connect to PostgreSQL itself, or give PgBouncer "
      "pool_mode = session");
}

class Postgres final : public Sql {
 public:
  Postgres(std::string url, OwnSession own) : url_(std::move(url)), own_(std::move(own)) { reconnect(); }

  void begin() override { begin_with("BEGIN ISOLATION LEVEL READ COMMITTED"); }
  void begin_snapshot() override { begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"); }
  std::unique_ptr<Sql> open_reader() override { return std::make_unique<Postgres>(url_, nullptr); }

  void query(const char* statement, SqlValues values, const std::function<void(const Row&)>& each) override {
    ask(statement, values, each);
  }

  int execute(const char* statement, SqlValues values) override { return ask(statement, values, {}); }

  void send(const char* statement, SqlValues values) override {
    use([&] {
      if (shared_trips_) return shared_trips_->send(statement, values);
      connection_->queue(statement, values);
    });
  }

  bool run_together(std::span<const SqlTask> tasks) override {
    bool kept = false;
    use([&] {
      try {
        kept = shared_trips_.emplace(*connection_).run(tasks);
      } catch (...) {
        shared_trips_.reset();
        throw;
      }
    });
    shared_trips_.reset();
    return kept;
  }

  void announce(const std::vector<ChangeHint>& hints) override {
    for (auto first = hints.begin(); first != hints.end();) {
      const auto last = std::ranges::next(first, hints_in_a_notification, hints.end());
      send("SELECT pg_notify('bivouac', ?1)", {payload_of({first, last})});
      first = last;
    }
  }

  [[nodiscard]] bool is_postgres() const override { return true; }
  [[nodiscard]] std::uint64_t trips() const override { return connection_ ? connection_->trips() : 0; }
  [[nodiscard]] bool in_transaction() const override { return connection_ && connection_->in_transaction(); }

 private:
  void begin_with(const char* statement) {
    if (!connection_ || connection_->hung_up()) reconnect();
    send(statement, {});
  }

  int ask(const char* statement, SqlValues values, const std::function<void(const Row&)>& each) {
    int changed = 0;
    use([&] {
      changed = shared_trips_ ? shared_trips_->ask(statement, values, each) : connection_->run(statement, values, each);
    });
    return changed;
  }

  template <typename Work>
  void use(Work work) {
    if (!connection_) throw Unreachable("the connection was lost");
    try {
      work();
    } catch (const Unreachable&) {
      disconnect();
      throw;
    }
  }

  // A commit whose answer was lost may still land. It is then heard of like another server's.
  void disconnect() {
    if (own_) *own_ = 0;
    connection_.reset();
  }

  void reconnect() {
    disconnect();
    auto fresh = std::make_unique<PgConnection>(url_);
    fresh->queue(session_settings);
    hold_format(*fresh);
    if (own_) *own_ = fresh->session();
    connection_ = std::move(fresh);
  }

  std::string url_;
  OwnSession own_;
  std::unique_ptr<PgConnection> connection_;
  std::optional<SharedTrips> shared_trips_;  // while tasks run together
};

}  // namespace

bool is_postgres_url(std::string_view db) { return db.starts_with("postgresql://") || db.starts_with("postgres://"); }

std::unique_ptr<Sql> open_postgres(const std::string& url, OwnSession own) {
  PgConnection migrating(url);
  require_whole_sessions(migrating, url);
  migrate_postgres(migrating);
  return std::make_unique<Postgres>(url, std::move(own));
}

std::unique_ptr<Sql> open_postgres_beside_servers(const std::string& url) {
  PgConnection probe(url);
  require_whole_sessions(probe, url);
  return std::make_unique<Postgres>(url, nullptr);
}

}  // namespace bivouac
