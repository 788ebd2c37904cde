#include <fmt/format.h>

#include "tests/rig/follower.hpp"
#include "tests/rig/world.hpp"

namespace bivouac::test {
namespace {

Client lobby_watcher(World& world, const std::string& token, Wording wording = Wording::binary) {
  Client reader(world, wording);
  reader.send(fmt::format(R"({{"watchLobby": {{"token": "{}"}}}})", token));
  reader.sync();
  return reader;
}

TEST(LobbyLists, AChangeReadsThePublicListOnceAndOnlyItsPlayersOwn) {
  World world;
  const Table table = world.create("picket-line");
  std::vector<Client> others;
  others.reserve(10);
  for (int reader = 0; reader < 10; ++reader) others.push_back(lobby_watcher(world, world.guest()));
  Client creator = lobby_watcher(world, table.tokens[0], Wording::json);
  world.pass(Pages::longest_push_pause);

  const auto before = world.app->pages.reads();
  ASSERT_EQ(world.sit(table, 0, table.tokens[0]).verdict(), "ok");
  ASSERT_EQ(world.sit(table, 1, world.guest()).verdict(), "ok");
  world.pass(Pages::push_pause);
  EXPECT_EQ(world.app->pages.reads() - before, 2);
  const auto live = world.get("/matches").as<api::MatchList>();
  ASSERT_EQ(live.matches_size(), 1);
  for (Client& reader : others) EXPECT_THAT(reader.sync().lobby.live(), SameAs(live));
  EXPECT_EQ(others[0].lobby.mine().matches_size(), 0);
  EXPECT_THAT(creator.sync().lobby.live(), SameAs(live));
  EXPECT_THAT(creator.lobby.mine(), SameAs(world.get("/me/matches", table.tokens[0]).as<api::MatchList>()));
}

TEST(LobbyLists, AReadThatFailsIsTriedAgain) {
  World world;
  Client early = lobby_watcher(world, "");
  world.start("picket-line");
  world.sql->execute("ALTER TABLE positions RENAME TO mislaid", {});
  world.pass(Pages::push_pause);
  Client late = lobby_watcher(world, "");
  EXPECT_EQ(late.refusal().code(), "unavailable");
  EXPECT_EQ(early.sync().frames.size(), 1);

  world.sql->execute("ALTER TABLE mislaid RENAME TO positions", {});
  world.pass(Pages::longest_push_pause);
  EXPECT_EQ(early.sync().lobby.live().matches_size(), 1);
  EXPECT_EQ(late.sync().lobby.live().matches_size(), 1);
}

TEST(LobbyLists, WhenHintsMayHaveBeenLostACrowdsListsAreReadInBatches) {
  World world;
  std::vector<Follower> readers;
  readers.reserve(Pages::doubts_checked_a_pause + 1);
  for (int reader = 0; reader <= Pages::doubts_checked_a_pause; ++reader)
    readers.emplace_back(world, std::vector<std::string>{"/me/matches"}, world.guest());
  const auto before = world.app->pages.reads();
  world.change_hints.deliver({ChangeHint::Kind::anything, {}});
  world.pass(Pages::push_pause);
  EXPECT_EQ(world.app->pages.reads() - before, Pages::doubts_checked_a_pause);
  world.pass(Pages::push_pause);
  EXPECT_EQ(world.app->pages.reads() - before, Pages::doubts_checked_a_pause + 1);
}

}  // namespace
}  // namespace bivouac::test
