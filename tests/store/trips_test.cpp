// How often a server waits for PostgreSQL.
#include <spdlog/spdlog.h>

#include "server/club/notices/tables.hpp"
#include "server/store/postgres/connection.hpp"
#include "server/store/postgres/postgres.hpp"
#include "tests/rig/client.hpp"
#include "tests/rig/postgres.hpp"
#include "tests/rig/world.hpp"
#include "tests/store/workbench.hpp"

namespace bivouac::test {
namespace {

class Trips : public testing::Test {
 protected:
  Trips() { spdlog::set_level(spdlog::level::off); }

  std::uint64_t trips_of(const std::function<void()>& work) const {
    const std::uint64_t before = bench.sql->trips();
    work();
    return bench.sql->trips() - before;
  }

  static StoreTask taking_turns(const std::function<void()>& work) {
    const auto keep = [work](ClubTables&) {
      work();
      return true;
    };
    return {.work = keep, .seldom_fails = true, .takes_turns = true};
  }

  std::shared_ptr<ScratchDatabase> database = borrow_database();
  Workbench bench{open_postgres(database->url)};
};

TEST_F(Trips, AGroupOfOrdersMakesTwoHoweverLargeAndOneThatLosesARaceAddsNone) {
  for (const std::size_t count : {20, 200}) {
    std::vector<StoreTask> tasks;
    std::vector<int> won(count);
    for (std::size_t index = 0; index < count; ++index) {
      const MatchKey key = bench.add_match(std::to_string(count + index));
      tasks.push_back(taking_turns([&, index, key] {
        won[index] = bench.matches().commit(key, Workbench::write(index == 7 ? 2 : 1, "state")) ? 1 : 0;
      }));
    }
    bench.sql->execute("DELETE FROM steps", {});
    EXPECT_EQ(trips_of([&] { commit_group(bench.tables, tasks); }), 2);
    EXPECT_EQ(won[7], 0);
    EXPECT_EQ(std::ranges::count(won, 1), count - 1);
    EXPECT_EQ(bench.sql->one("SELECT count(*) FROM steps", {}, first_integer), count - 1);
  }
}

TEST_F(Trips, TurnsThatPassWithTheirNoticesMakeThreeAndAnotherServerCatchesUpInThree) {
  const auto site = std::make_shared<Site>();
  site->sql = std::shared_ptr<Sql>(site->sql, bench.sql.get());
  World here({.no_rate_limit = true}, site);
  World there({.no_rate_limit = true}, site);
  std::vector<Client> players;
  std::vector<Client> spectators;
  while (players.size() < 4) {
    const Table table = here.start("tippecanoe", R"("clock": {"bankSeconds": 86400})");
    bench.tables.notices().add_channel({.id = table.id(),
                                        .scope = Scope::of_match(table.id()),
                                        .owner = 1,
                                        .medium = Medium::discord,
                                        .topics = all_topics,
                                        .unsubscribe_key = table.id()},
                                       {});
    players.push_back(Client::player(here, table, 0));
    spectators.push_back(Client::spectator(there, table));
  }
  auto frame = from_json<api::ClientFrame>(R"({"submit": {"order": {"endPhase": {}}}})");
  while (players[0].sync().awaited()) {
    here.settle();
    frame.mutable_submit()->set_seq(players[0].seq());
    frame.mutable_submit()->set_request_id(std::to_string(players[0].seq()));
    for (Client& player : players) player.send(frame);
    EXPECT_LE(trips_of([&] { here.settle(); }), 3 + 3);
    for (Client& player : players) ASSERT_TRUE(player.answer().has_accepted());
  }
  for (Client& spectator : spectators) EXPECT_EQ(spectator.sync().seq(), players[0].seq());
  EXPECT_EQ(bench.sql->one("SELECT count(DISTINCT channel_id) FROM notices", {}, first_integer), 4);
}

TEST_F(Trips, ATaskThatFailsInASharedTripOrChangesItsMindIsStillRunAloneAndOnce) {
  const auto adding = [&](const char* name) { return taking_turns([this, name] { bench.add_user(name); }); };
  std::vector failing{adding("Ann"), taking_turns([&] { bench.sql->execute("SELECT * FROM nowhere", {}); }),
                      adding("Bob")};
  commit_group(bench.tables, failing);
  EXPECT_TRUE(failing[0].stored && !failing[1].stored && failing[2].stored);

  int runs = 0;
  std::vector fickle{taking_turns([&] { bench.add_user(std::to_string(++runs)); }), adding("Cy")};
  commit_group(bench.tables, fickle);
  EXPECT_THAT(bench.names(), testing::ElementsAre("Ann", "Bob", std::to_string(runs), "Cy"));
}

TEST_F(Trips, NothingComesBetweenTheStatementsOfATaskThatTakesNoTurns) {
  const auto adding_two = [&](const char* first, const char* second) {
    return taking_turns([=, this] {
      bench.add_user(first);
      bench.add_user(second);
    });
  };
  std::vector tasks{adding_two("a1", "a2"), adding_two("b1", "b2"), adding_two("c1", "c2")};
  tasks[1].takes_turns = false;
  commit_group(bench.tables, tasks);
  EXPECT_THAT(bench.names(), testing::ElementsAre("a1", "b1", "b2", "c1", "a2", "c2"));
}

TEST_F(Trips, NoHintOfALargeGroupIsLost) {
  PgConnection listening(database->url);
  listening.run("LISTEN bivouac");
  ASSERT_TRUE(bench.commit([&] {
    for (int match = 0; match < 1000; ++match)
      bench.matches().notify({ChangeHint::Kind::match, std::to_string(100'000'000'000 + match)});
  }));
  listening.run("SELECT 1");
  std::vector<ChangeHint> heard;
  for (const auto& notification : listening.notifications(patience))
    std::ranges::move(hints_in(notification.payload), std::back_inserter(heard));
  EXPECT_EQ(heard, bench.hints);
}

}  // namespace
}  // namespace bivouac::test
