#include "tests/rig/postgres.hpp"

#include <fmt/format.h>

#include <csignal>

#include "server/store/postgres/connection.hpp"
#include "server/store/postgres/postgres.hpp"
#include "tests/support/files.hpp"

namespace bivouac::test {
namespace {

constexpr const char* keep_first_rows = R"sql(
CREATE SCHEMA first_rows;
DO $$ DECLARE name text; BEGIN
  FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' LOOP
    EXECUTE format('CREATE TABLE first_rows.%1$I AS TABLE public.%1$I', name);
  END LOOP;
END $$)sql";

// As a replica, it does not check references.
constexpr const char* restore_first_rows = R"sql(
SET session_replication_role = replica;
DO $$ DECLARE name text; BEGIN
  FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'first_rows' LOOP
    EXECUTE format('DELETE FROM public.%1$I; INSERT INTO public.%1$I TABLE first_rows.%1$I', name);
  END LOOP;
END $$;
SELECT setval(oid, 1, false) FROM pg_class WHERE relkind = 'S')sql";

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
  port = common_cluster().port();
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
  if (spare != databases.end()) {
    try {
      PgConnection((*spare)->url).script(restore_first_rows);
      return *spare;
    } catch (const DatabaseError&) {
      // A test has damaged its tables.
      databases.erase(spare);
    }
  }
  const auto& made = databases.emplace_back(std::make_shared<ScratchDatabase>());
  open_postgres(made->url);
  PgConnection(made->url).script(keep_first_rows);
  return made;
}

}  // namespace bivouac::test
