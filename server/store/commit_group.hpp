#pragma once

#include <functional>
#include <span>
#include <vector>

#include "server/store/sql_tables.hpp"

namespace bivouac {

struct StoreTask {
  std::function<bool(ClubTables&)> work;  // says whether to keep its writes
  Done<> done;
  bool alone = false;  // no other server may run such a task at the same time
  Result<> stored;
  // It goes without a savepoint, which costs as much as an order's writes. If it fails, the group is run again with
  // them.
  bool seldom_fails = false;
  // While it goes without one, it shares its trips to the database with its neighbours: see SqlTask.
  bool takes_turns = false;
};

// Runs the tasks in one transaction, so that they share one wait for the disk, and sets `stored` on each. A task that
// fails is rolled back alone; if the commit fails, so do all, since even a read may have seen what was lost.
// Gives the hints of what was committed, or of an outage.
std::vector<ChangeHint> commit_group(SqlTables& tables, std::span<StoreTask> tasks);

// Runs a task that only reads in a snapshot of its own, and sets its `stored`. Gives a problem if the database is away.
Result<> run_query(SqlTables& tables, StoreTask& task);

// Every store over one queue of commits, and one of queries.
class Storage : public MatchStore, public ClubStore, public JobStore {
 protected:
  virtual void enqueue(StoreTask task) = 0;
  virtual void enqueue_query(StoreTask task) = 0;
  // On the loop, once a group has been run.
  void answer(std::span<const StoreTask> tasks, std::span<const ChangeHint> hints) const;

 private:
  void submit(StoreUse use, StoreTask task);
  void run(StoreUse use, std::function<bool(ClubTables&)> work, Done<> done) final;
  void run(StoreUse use, std::function<bool(MatchTables&)> work, Done<> done) final;
  void run(StoreUse use, std::function<bool(JobTables&)> work, Done<> done) final;
};

}  // namespace bivouac
