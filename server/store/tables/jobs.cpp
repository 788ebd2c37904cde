#include "server/store/sql_tables.hpp"

namespace bivouac {
namespace {

class SqlJobs final : public JobTables {
 public:
  SqlJobs(Sql& sql, std::vector<ChangeHint>& hints) : sql_(sql), hints_(hints) {}

  void schedule(std::string_view kind, const std::string& subject, Millis due) override {
    put(kind, subject, due, true);
  }
  void schedule_no_later(std::string_view kind, const std::string& subject, Millis due) override {
    put(kind, subject, due, false);
  }

  void cancel(std::string_view kind, const std::string& subject) override {
    sql_.send("DELETE FROM chores WHERE kind = ?1 AND subject = ?2", {kind, subject});
  }

  std::vector<Job> claim(const std::string& kind, const std::string& holder, Millis now, Millis until,
                         int most) override {
    const char* due = sql_.is_postgres()
                          ? "SELECT subject, due_at, failures, version FROM chores WHERE kind = ?1 AND runs_at <= ?2 "
                            "ORDER BY runs_at LIMIT ?3 FOR UPDATE SKIP LOCKED"
                          : "SELECT subject, due_at, failures, version FROM chores WHERE kind = ?1 AND runs_at <= ?2 "
                            "ORDER BY runs_at LIMIT ?3";
    auto jobs = sql_.all(due, {kind, now.count(), most}, [&](const Row& row) {
      return Job{kind, row.bytes(0), Millis(row.integer(1)), static_cast<int>(row.integer(2)), row.integer(3)};
    });
    for (const Job& job : jobs) {
      sql_.send("UPDATE chores SET holder = ?3, claimed_until = ?4, runs_at = ?4 WHERE kind = ?1 AND subject = ?2",
                {kind, job.subject, holder, until.count()});
    }
    return jobs;
  }

  void renew(const Job& job, const std::string& holder, Millis until) override {
    sql_.send(
        "UPDATE chores SET claimed_until = ?4, runs_at = CASE WHEN due_at > ?4 THEN due_at ELSE ?4 END "
        "WHERE kind = ?1 AND subject = ?2 AND holder = ?3",
        {job.kind, job.subject, holder, until.count()});
  }

  void finish(const Job& job, const std::string& holder, std::optional<Millis> again, int failures) override {
    if (!again) {
      sql_.send("DELETE FROM chores WHERE kind = ?1 AND subject = ?2 AND holder = ?3 AND version = ?4",
                {job.kind, job.subject, holder, job.version});
    } else {
      // If it was scheduled anew while in hand, the earlier of the two times holds.
      sql_.send(
          "UPDATE chores SET due_at = ?5, failures = ?6 "
          "WHERE kind = ?1 AND subject = ?2 AND holder = ?3 AND (version = ?4 OR due_at > ?5)",
          {job.kind, job.subject, holder, job.version, again->count(), failures});
    }
    const auto due = sql_.one(
        "UPDATE chores SET holder = '', claimed_until = 0, runs_at = due_at "
        "WHERE kind = ?1 AND subject = ?2 AND holder = ?3 RETURNING due_at",
        {job.kind, job.subject, holder}, first_integer);
    if (due) hints_.push_back({ChangeHint::Kind::jobs, std::to_string(*due)});
  }

  void drop_claims() override {
    sql_.execute("UPDATE chores SET holder = '', claimed_until = 0, runs_at = due_at WHERE claimed_until > 0", {});
  }

  std::optional<Millis> next_due(const std::string& kind) override {
    return sql_.one("SELECT runs_at FROM chores WHERE kind = ?1 ORDER BY runs_at LIMIT 1", {kind},
                    [](const Row& row) { return Millis(row.integer(0)); });
  }

 private:
  void put(std::string_view kind, const std::string& subject, Millis due, bool even_later) {
    sql_.send(
        "INSERT INTO chores (kind, subject, due_at, runs_at) VALUES (?1, ?2, ?3, ?3) "
        "ON CONFLICT (kind, subject) DO UPDATE SET due_at = ?3, version = chores.version + 1, failures = 0, "
        "runs_at = CASE WHEN chores.claimed_until > ?3 THEN chores.claimed_until ELSE ?3 END "
        "WHERE ?4 = 1 OR chores.due_at > ?3 OR (chores.claimed_until > 0)",
        {kind, subject, due.count(), even_later});
    // Also if the job was due sooner already. Finding out would cost a trip, and a runner that knows will ignore it.
    hints_.push_back({ChangeHint::Kind::jobs, std::to_string(due.count())});
  }

  Sql& sql_;
  std::vector<ChangeHint>& hints_;
};

}  // namespace

std::shared_ptr<JobTables> job_tables(Sql& sql, std::vector<ChangeHint>& hints) {
  return std::make_shared<SqlJobs>(sql, hints);
}

}  // namespace bivouac
