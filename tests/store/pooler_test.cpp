// PostgreSQL behind the real PgBouncer.
#include <fmt/format.h>
#include <unistd.h>

#include "server/store/postgres/postgres.hpp"
#include "tests/rig/postgres.hpp"
#include "tests/store/workbench.hpp"
#include "tests/support/files.hpp"

namespace bivouac::test {
namespace {

class PgBouncer {
 public:
  PgBouncer(const ScratchDatabase& database, const std::string& mode) {
    const std::string settings =
        scratch_.write("pgbouncer.ini", fmt::format(R"([databases]
pooled = host=127.0.0.1 port={} dbname={} user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {}
unix_socket_dir =
auth_type = any
pool_mode = {}
)",
                                                    database.port, database.name, port_, mode));
    Words words{"pgbouncer", settings};
    if (getuid() == 0) words.emplace_back("--user=nobody");
    program_.emplace(project_path("scripts/counterpart.sh"), words);
    wait_for([this] { return program_->errors().contains("process up") || !program_->running(); }, "PgBouncer");
    if (!program_->running()) throw std::runtime_error("PgBouncer did not start: " + program_->errors());
  }

  [[nodiscard]] std::string url() const { return fmt::format("postgresql://any@127.0.0.1:{}/pooled", port_); }

 private:
  Scratch scratch_;
  std::string port_ = free_port();
  std::optional<Program> program_;
};

TEST(Pooler, OneThatSharesSessionsIsRefusedWithTheRemedy) {
  const ScratchDatabase database;
  const PgBouncer pooler(database, "transaction");
  const auto names_remedy = testing::ThrowsMessage<DatabaseError>(testing::HasSubstr("pool_mode = session"));
  EXPECT_THAT([&] { open_postgres(pooler.url()); }, names_remedy);
  EXPECT_THAT([&] { open_postgres_beside_servers(pooler.url()); }, names_remedy);
}

TEST(Pooler, OneThatLendsWholeSessionsServes) {
  const ScratchDatabase database;
  const PgBouncer pooler(database, "session");
  const auto own = std::make_shared<std::atomic<int>>();
  Workbench bench(open_postgres(pooler.url(), own));
  EXPECT_TRUE(bench.commit([&] { bench.add_user("Ann"); }));
  EXPECT_EQ(bench.sql->one("SELECT pg_backend_pid()", {}, first_integer), own->load());
}

}  // namespace
}  // namespace bivouac::test
