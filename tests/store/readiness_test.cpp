#include <sys/resource.h>

#include "tests/rig/process.hpp"
#include "tests/rig/world.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;

int readiness_of(Host& host) { return host.http("GET", "/readyz", {}, "").status; }

TEST(ReadinessRoute, FollowsTheStoreAndCostsOneCommitASecond) {
  World world;
  int commits = 0;
  Fault fault = Fault::none;
  world.fault = [&] {
    ++commits;
    return fault;
  };
  for (int asked = 0; asked < 20; ++asked) EXPECT_EQ(readiness_of(world), 200);
  EXPECT_EQ(commits, 1);
  EXPECT_EQ(world.sql->one("SELECT count(*) FROM attendance", {}, first_integer), 0);

  fault = Fault::commit_fails;
  world.pass(1s);
  EXPECT_EQ(readiness_of(world), 503);
  EXPECT_EQ(world.http("GET", "/healthz", {}, "").status, 200);
  fault = Fault::none;
  world.pass(1s);
  EXPECT_EQ(readiness_of(world), 200);
}

TEST(ReadinessRoute, FailsWhileTheStoreIsSilent) {
  struct SilentStore final : ClubStore {
    void run(StoreUse /*use*/, std::function<bool(ClubTables&)> /*work*/, Done<> /*done*/) override { ++asked; }
    int asked = 0;
  };
  World world;
  SilentStore store;
  Readiness readiness(world, store);
  std::vector<bool> verdicts;
  for (int round = 0; round < 2; ++round) {
    readiness.check([&](bool ready) { verdicts.push_back(ready); });
    world.pass(5s);
  }
  EXPECT_THAT(verdicts, testing::ElementsAre(false, false));
  EXPECT_EQ(store.asked, 1);
}

TEST(ReadinessRoute, FailsOnAFullDisk) {
  Server server;
  const rlim_t size = std::filesystem::file_size(server.db + "-wal");
  const rlimit full{size, size};
  ASSERT_EQ(prlimit(server.program->pid(), RLIMIT_FSIZE, &full, nullptr), 0);
  EXPECT_EQ(readiness_of(server), 503);
}

}  // namespace
}  // namespace bivouac::test
