#pragma once

#include <functional>
#include <span>

#include "server/club/tables.hpp"
#include "server/store/sql.hpp"

namespace bivouac {

struct StoreJob {
  std::function<bool(ClubTables&)> work;  // says whether to keep its writes
  Done<> done;
  Result<> stored;
};

// Runs the jobs in one transaction, so that they share one wait for the disk, and sets `stored` on each. A job that
// fails is rolled back alone; if the commit fails, so do all, since even a read may have seen what was lost.
void commit_group(Sql& sql, ClubTables& tables, std::span<StoreJob> jobs);

}  // namespace bivouac
