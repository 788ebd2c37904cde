#include "server/store/commit_group.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/base/exceptions.hpp"
#include "server/store/advisory_locks.hpp"

namespace bivouac {
namespace {

constexpr int most_tries = 3;
// PostgreSQL slows every session while a transaction has more than 64 savepoints.
constexpr std::size_t most_savepoints_on_postgres = 60;
// Other servers may be waiting for a group's rows.
constexpr std::size_t most_tasks_on_postgres = 1000;

std::unexpected<Problem> store_failure(const std::exception& error) {
  spdlog::error("the database failed: {}", error.what());
  const char* cause = dynamic_cast<const Unreachable*>(&error) != nullptr ? "it cannot be reached" : error.what();
  return problem(Code::unavailable, fmt::format("The server's database failed ({}). Try again in a moment.", cause));
}

// Says whether the task's writes are to be kept. It throws if the transaction is lost.
bool run_work(SqlTables& tables, StoreTask& task) {
  task.stored = {};
  try {
    return task.work(tables);
  } catch (const Deadlock&) {
    throw;
  } catch (const std::exception& error) {
    if (!tables.sql.in_transaction()) throw;
    task.stored = store_failure(error);
    return false;
  }
}

void run_under_savepoint(SqlTables& tables, StoreTask& task) {
  Sql& sql = tables.sql;
  const std::size_t hints_before = tables.hints.size();
  sql.send("SAVEPOINT job", {});
  if (!run_work(tables, task)) {
    sql.send("ROLLBACK TO job", {});
    tables.hints.resize(hints_before);
  }
  sql.send("RELEASE job", {});
}

void abandon(Sql& sql) {
  try {
    if (sql.in_transaction()) sql.execute("ROLLBACK", {});
  } catch (const DatabaseError& error) {
    spdlog::error("the database could not roll back: {}", error.what());
  }
}

// False if one of them failed or declined.
bool run_without_savepoints(SqlTables& tables, std::span<StoreTask> tasks) {
  std::vector<SqlTask> together;
  together.reserve(tasks.size());
  for (StoreTask& task : tasks) together.push_back({[&] { return run_work(tables, task); }, task.takes_turns});
  try {
    return tables.sql.run_together(together);
  } catch (const Deadlock&) {
    throw;
  } catch (const Unreachable&) {
    throw;
  } catch (const DatabaseError&) {
    // A shared trip does not say whose statement failed.
    return false;
  }
}

// False, with nothing written, if a task failed that had no savepoint.
bool run_group(SqlTables& tables, std::span<StoreTask> tasks) {
  Sql& sql = tables.sql;
  tables.hints.clear();
  sql.begin();
  if (sql.is_postgres() && std::ranges::any_of(tasks, &StoreTask::alone)) {
    sql.send("SELECT pg_advisory_xact_lock(?1)", {advisory_lock::club});
  }
  for (auto next = tasks.begin(); next != tasks.end();) {
    const auto first = std::exchange(next, std::ranges::find(next, tasks.end(), false, &StoreTask::seldom_fails));
    if (first == next) {
      run_under_savepoint(tables, *next++);
    } else if (!run_without_savepoints(tables, {first, next})) {
      abandon(sql);
      return false;
    }
  }
  std::ranges::sort(tables.hints);
  tables.hints.erase(std::ranges::unique(tables.hints).begin(), tables.hints.end());
  sql.announce(tables.hints);
  sql.commit();
  return true;
}

Result<bool> run_group_past_deadlocks(SqlTables& tables, std::span<StoreTask> tasks) {
  for (int tries = 1;; ++tries) {
    try {
      return run_group(tables, tasks);
    } catch (const std::exception& error) {
      abandon(tables.sql);
      if (dynamic_cast<const Deadlock*>(&error) == nullptr || tries == most_tries) return store_failure(error);
    }
  }
}

std::span<StoreTask> next_group(const Sql& sql, std::span<StoreTask> tasks) {
  if (!sql.is_postgres()) return tasks;
  std::size_t count = 0;
  for (std::size_t savepoints = 0; savepoints < most_savepoints_on_postgres; ++count) {
    if (count == std::min(tasks.size(), most_tasks_on_postgres)) break;
    savepoints += tasks[count].seldom_fails ? 0 : 1;
  }
  return tasks.first(count);
}

}  // namespace

std::vector<ChangeHint> commit_group(SqlTables& tables, std::span<StoreTask> tasks) {
  std::vector<ChangeHint> hints;
  while (!tasks.empty()) {
    const auto group = next_group(tables.sql, tasks);
    const Result<bool> stored = run_group_past_deadlocks(tables, group);
    if (stored && !*stored) {
      for (StoreTask& task : group) task.seldom_fails = false;
      continue;
    }
    // Also after a failure, since the commit may have gone through.
    std::ranges::move(tables.hints, std::back_inserter(hints));
    if (!stored) {
      for (StoreTask& task : tasks) task.stored = failure(stored);
      hints.push_back({ChangeHint::Kind::outage, {}});
      break;
    }
    tasks = tasks.subspan(group.size());
  }
  return hints;
}

Result<> run_query(SqlTables& tables, StoreTask& task) {
  Result<> reached;
  task.stored = {};
  try {
    tables.sql.begin_snapshot();
    task.work(tables);
  } catch (const std::exception& error) {
    task.stored = store_failure(error);
    if (!tables.sql.in_transaction()) reached = task.stored;
  }
  abandon(tables.sql);
  tables.hints.clear();
  return reached;
}

void Storage::answer(std::span<const StoreTask> tasks, std::span<const ChangeHint> hints) const {
  for (const StoreTask& task : tasks) contain([&] { task.done(task.stored); });
  for (const ChangeHint& hint : hints) {
    if (hint.for_its_sender()) change_hints.deliver(hint);
  }
}

void Storage::submit(StoreUse use, StoreTask task) {
  use == StoreUse::query ? enqueue_query(std::move(task)) : enqueue(std::move(task));
}

void Storage::run(StoreUse use, std::function<bool(ClubTables&)> work, Done<> done) {
  submit(use, {std::move(work), std::move(done), use == StoreUse::transact});
}

// A match's writes are kept apart by its revision, from this server's other tasks as from other servers'.
void Storage::run(StoreUse use, std::function<bool(MatchTables&)> work, Done<> done) {
  submit(use, {.work = [work = std::move(work)](ClubTables& tables) { return work(tables.matches()); },
               .done = std::move(done),
               .seldom_fails = true,
               .takes_turns = true});
}

// Work on jobs relies on locks of rows, which do not keep apart the tasks of one transaction.
void Storage::run(StoreUse use, std::function<bool(JobTables&)> work, Done<> done) {
  submit(use, {.work = [work = std::move(work)](ClubTables& tables) { return work(tables.matches().jobs()); },
               .done = std::move(done),
               .seldom_fails = true});
}

}  // namespace bivouac
