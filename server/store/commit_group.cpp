#include "server/store/commit_group.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

namespace bivouac {
namespace {

std::unexpected<Problem> store_failure(const std::exception& error) {
  spdlog::error("the database failed: {}", error.what());
  return problem(
      Code::unavailable,
      fmt::format("The server's database failed ({}). Send the same request again in a moment.", error.what()));
}

void run_job(Sql& sql, ClubTables& tables, StoreJob& job) {
  sql.execute("SAVEPOINT job", {});
  bool keep = false;
  try {
    keep = job.work(tables);
  } catch (const std::exception& error) {
    if (!sql.in_transaction()) throw;
    job.stored = store_failure(error);
  }
  if (!keep) sql.execute("ROLLBACK TO job", {});
  sql.execute("RELEASE job", {});
}

void abandon(Sql& sql) {
  try {
    if (sql.in_transaction()) sql.execute("ROLLBACK", {});
  } catch (const DatabaseError& error) {
    spdlog::error("the database could not roll back: {}", error.what());
  }
}

}  // namespace

void commit_group(Sql& sql, ClubTables& tables, std::span<StoreJob> jobs) {
  try {
    sql.execute("BEGIN IMMEDIATE", {});
    for (StoreJob& job : jobs) run_job(sql, tables, job);
    sql.execute("COMMIT", {});
  } catch (const std::exception& error) {
    const auto failed = store_failure(error);
    for (StoreJob& job : jobs) job.stored = failed;
    abandon(sql);
  }
}

}  // namespace bivouac
