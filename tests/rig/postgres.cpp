#include "tests/rig/postgres.hpp"

#include <fmt/format.h>

#include <csignal>

#include "server/store/advisory_locks.hpp"
#include "server/store/postgres/connection.hpp"
#include "tests/support/files.hpp"

namespace bivouac::test {
namespace {

const PostgresCluster& common_cluster() {
  static const PostgresCluster cluster;
  return cluster;
}

}  // namespace

PostgresCluster::~PostgresCluster() {
  // A postmaster that is killed leaves its shared memory behind.
  if (program_) {
    EXPECT_NO_THROW(crash());
  }
}

std::string PostgresCluster::url(const std::string& database) const {
  return fmt::format("postgresql://postgres@127.0.0.1:{}/{}", port_, database);
}

void PostgresCluster::start() {
  // -F spares the wait for the disk, which only a power cut would show.
  program_ = std::make_unique<Program>(project_path("scripts/postgres.sh"), Words{scratch_.path("data"), port_, "-F"});
  wait_for([this] { return program_->errors().contains("ready to accept connections") || !program_->running(); },
           "PostgreSQL");
  if (!program_->running()) throw std::runtime_error("PostgreSQL did not start: " + program_->errors());
}

void PostgresCluster::crash() { std::exchange(program_, nullptr)->stop(SIGQUIT); }

ScratchDatabase::ScratchDatabase(const std::string& settings) {
  static int made = 0;
  name = fmt::format("scratch_{}", ++made);
  url = common_cluster().url(name);
  PgConnection(common_cluster().url()).script(fmt::format("CREATE DATABASE {} {}", name, settings));
}

ScratchDatabase::~ScratchDatabase() {
  EXPECT_NO_THROW(PgConnection(common_cluster().url()).script(fmt::format("DROP DATABASE {} (FORCE)", name)));
}

std::shared_ptr<ScratchDatabase> borrow_database() {
  // After the cluster, so that they are destroyed before it.
  common_cluster();
  static std::vector<std::shared_ptr<ScratchDatabase>> databases;
  const auto spare = std::ranges::find(databases, 1, &std::shared_ptr<ScratchDatabase>::use_count);
  if (spare == databases.end()) return databases.emplace_back(std::make_shared<ScratchDatabase>());
  // The last borrower's session may take a moment to end, and holds the lock that keeps a migration out.
  PgConnection((*spare)->url)
      .script(fmt::format("SELECT pg_advisory_lock({0}); SELECT pg_advisory_unlock({0}); DROP SCHEMA public CASCADE; "
                          "CREATE SCHEMA public",
                          advisory_lock::in_use));
  return *spare;
}

}  // namespace bivouac::test
