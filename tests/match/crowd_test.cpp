// Joins and records cost the match nothing, however many ask. To show that a row is not read, a test deletes it.
#include <fmt/format.h>

#include "tests/rig/client.hpp"
#include "tests/rig/world.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;

// A spectator without a socket, which keeps the very frames that it is sent.
class Onlooker final : public Outbox {
 public:
  void send(const Frame& frame) override { frames.push_back(frame); }
  void dismiss(const Problem& why) override { ADD_FAILURE() << why.message; }

  [[nodiscard]] std::vector<Frame> sent(int field) const {
    std::vector<Frame> found;
    std::ranges::copy_if(frames, std::back_inserter(found),
                         [&](const Frame& frame) { return frame.binary().front() >> 3 == field; });
    return found;
  }
  [[nodiscard]] std::vector<Frame> updates() const { return sent(api::ServerFrame::kUpdateFieldNumber); }

  std::vector<Frame> frames;
};

api::ServerFrame decoded_frame(const Frame& frame) {
  api::ServerFrame decoded;
  EXPECT_TRUE(decoded.ParseFromString(frame.binary()));
  return decoded;
}

class CrowdAtAMatch : public testing::Test {
 protected:
  static constexpr std::size_t large = 2 * Audience::spectators_a_pass + 10;

  explicit CrowdAtAMatch(bool shared = false)
      : world({.no_rate_limit = true, .dice_seed = 1}, std::make_shared<Site>(shared)) {}

  void start(const std::string& scenario, int orders, const std::string& settings = "") {
    table = world.start(scenario, settings);
    players = seat_all(world, table);
    ASSERT_EQ(play_on(players, orders), orders);
    world.settle();
  }

  Match& match() { return *world.app->matches.loaded(table.id()); }

  // As a browser does. It is in once the world has settled.
  Onlooker& arrive(bool lean = false) {
    const auto watcher = std::make_shared<Watcher>();
    watcher->outbox = crowd.emplace_back(std::make_shared<Onlooker>());
    api::ClientFrame::Join request;
    request.set_after(0);
    request.set_lean(lean);
    match().join(watcher, request, [](const Result<>& joined) { EXPECT_TRUE(joined) << joined.error().message; });
    return *crowd.back();
  }

  void count_commits() {
    world.fault = [this] {
      ++commits;
      return Fault::none;
    };
  }

  void expect_all_to_have_the_same_updates(std::uint32_t count) {
    const auto first = crowd.front()->updates();
    ASSERT_EQ(first.size(), count);
    for (std::uint32_t seq = 1; seq <= count; ++seq) ASSERT_EQ(decoded_frame(first[seq - 1]).update().seq(), seq);
    for (const auto& other : crowd) {
      const auto own = other->updates();
      ASSERT_EQ(own.size(), count);
      // Before a late broadcast starts, its first update has a prompt of its own.
      for (std::uint32_t index = 1; index < count; ++index) ASSERT_EQ(own[index].binary(), first[index].binary());
    }
  }

  int commits = 0;
  World world;
  Table table;
  std::vector<Client> players;
  std::vector<std::shared_ptr<Onlooker>> crowd;
};

TEST_F(CrowdAtAMatch, SharesOneReadAndOneSetOfFramesAndLeavesTheCommitsAlone) {
  start("tippecanoe", 10);
  players[0].send(R"({"chat": {"text": "Welcome"}})");
  world.settle();
  count_commits();
  while (crowd.size() <= small_audience) arrive();
  world.settle();
  world.sql->execute("DELETE FROM steps", {});
  world.sql->execute("DELETE FROM chat", {});
  const Onlooker& last = arrive();
  world.settle();
  EXPECT_EQ(commits, 0);
  EXPECT_EQ(last.updates().size(), players[0].sync().seq());
  for (const int kind :
       {api::ServerFrame::kUpdateFieldNumber, api::ServerFrame::kMatchFieldNumber, api::ServerFrame::kChatFieldNumber})
    EXPECT_EQ(&last.sent(kind).at(0).binary(), &crowd.front()->sent(kind).at(0).binary()) << kind;
}

TEST_F(CrowdAtAMatch, IsNotRememberedForLong) {
  start("tippecanoe", 3);
  Onlooker& onlooker = arrive();
  world.settle();
  play_on(players, 3);
  std::vector<std::weak_ptr<const std::string>> frames;
  for (const Frame& frame : std::exchange(onlooker.frames, {})) frames.emplace_back(frame.shared(false));
  EXPECT_FALSE(frames.at(1).expired());
  world.pass(join_cache_time);
  for (const auto& frame : frames) EXPECT_TRUE(frame.expired());
}

TEST_F(CrowdAtAMatch, AJoinThatMissedOneUpdateReadsOneStep) {
  start("stoney-creek", 40);
  players[0].submit(R"({"resign": {}})");
  const Client whole = Client::spectator(world, table);
  ASSERT_LT(whole.seq(), 40) << "most steps were hidden from spectators";
  world.sql->execute("DELETE FROM steps WHERE number < (SELECT max(number) FROM steps)", {});
  const Client back = Client::spectator(world, table, "", whole.seq() - 1);
  ASSERT_EQ(back.updates.size(), 1);
  EXPECT_TRUE(back.ended());
}

TEST_F(CrowdAtAMatch, IsServedAfterThePlayersAndMissesNothingWhileItGrows) {
  start("tippecanoe", 3);
  while (crowd.size() < large) arrive();
  world.pass(1s);
  const std::size_t had = crowd.back()->updates().size();
  play_on(players, 1);
  EXPECT_EQ(crowd.back()->updates().size(), had);
  for (int order = 0; order < 6; ++order) {
    arrive();
    players[0].send(fmt::format(R"({{"chat": {{"text": "{}"}}}})", order));
    for (int step = 0; step < order; ++step) world.step();
    arrive();
    play_on(players, 1);
    world.pass(1ms);
  }
  world.pass(1s);
  expect_all_to_have_the_same_updates(players[0].sync().seq());
  for (const auto& onlooker : std::span(crowd).last(14)) {
    std::string said;
    for (const Frame& frame : onlooker->sent(api::ServerFrame::kChatFieldNumber)) {
      const api::ServerFrame chat = decoded_frame(frame);
      for (const auto& line : chat.chat().lines()) said += line.text();
    }
    EXPECT_EQ(said, "012345");
  }
}

TEST_F(CrowdAtAMatch, IsLetInAFewAtATimeAndAPlayerGoesFirst) {
  start("tippecanoe", 3);
  while (crowd.size() < large) arrive();
  const auto waiting = [&] {
    return std::ranges::count_if(crowd, [](const auto& one) { return one->frames.empty(); });
  };
  world.settle();
  const auto before = waiting();
  ASSERT_GT(before, 20);
  const Client back = Client::player(world, table, 0);
  EXPECT_GT(waiting(), before - 10);
  world.pass(1s);
  expect_all_to_have_the_same_updates(back.seq());
}

TEST_F(CrowdAtAMatch, OfALateBroadcastIsServedWithoutReadingTheJournalAgain) {
  start("stoney-creek", 5, R"("broadcast": {"delayTurns": 1})");
  const auto released = [&] { return match().position().released(Viewer::truth); };
  const auto play_a_turn = [&] {
    for (const std::uint32_t before = released(); released() == before;) play_on(players, 1, players[0].seq());
  };
  while (crowd.size() < large) arrive();
  play_a_turn();
  arrive();
  world.pass(2 * join_cache_time);
  for (int turn = 0; turn < 2; ++turn) {
    world.sql->execute("DELETE FROM steps", {});
    play_a_turn();
    world.pass(join_cache_time);
  }
  ASSERT_LT(released(), match().position().seq(Viewer::truth));
  expect_all_to_have_the_same_updates(released());
}

TEST_F(CrowdAtAMatch, ThatAskedForLeanFramesIsSentTheScenarioOnce) {
  start("picket-line", 1);
  const Onlooker& lean = arrive(true);
  const Onlooker& full = arrive();
  world.settle();
  players[0].submit(R"({"resign": {}})");
  const auto scenarios_sent = [](const Onlooker& to) {
    return std::ranges::count_if(to.sent(api::ServerFrame::kMatchFieldNumber),
                                 [](const Frame& frame) { return decoded_frame(frame).match().has_scenario(); });
  };
  EXPECT_EQ(scenarios_sent(lean), 1);
  EXPECT_EQ(scenarios_sent(full), 2);
}

TEST_F(CrowdAtAMatch, TermsAreWordedOnceForEachBattleAndOptions) {
  const auto terms_under = [&](const std::string& settings) {
    table = world.start("tippecanoe", settings);
    return world.app->match_context.terms.of(match().position());
  };
  const auto standard = terms_under("");
  EXPECT_EQ(terms_under(""), standard);
  EXPECT_NE(terms_under(R"("options": {"four_phases": true})"), standard);
}

TEST_F(CrowdAtAMatch, SharesOneCompressedRecordWhichNoCommitWaitsFor) {
  start("tippecanoe", 130);
  players[0].submit(R"({"resign": {}})");
  world.settle();
  count_commits();
  const Answer json = world.get(table.route("/record"));
  const Answer binary =
      world.http("GET", "/api/v1" + table.route("/record"), {{"Accept", "application/x-protobuf"}}, "");
  api::Record record;
  ASSERT_TRUE(record.ParseFromString(binary.body));
  EXPECT_EQ(record.steps_size(), 133) << "more than one page";
  EXPECT_TRUE(json.body == to_json(record));
  EXPECT_EQ(commits, 0);

  ASSERT_NE(json.gzipped, nullptr);
  EXPECT_EQ(world.get(table.route("/record")).gzipped, json.gzipped);
  world.pass(1min);
  EXPECT_EQ(json.gzipped.use_count(), 1);
  world.sql->execute("UPDATE steps SET step = request WHERE number = 2", {});
  EXPECT_THAT(world.get(table.route("/record")).message(), testing::HasSubstr("damaged"));
}

class CrowdAmongServers : public CrowdAtAMatch {
 protected:
  CrowdAmongServers() : CrowdAtAMatch(true) {}
};

TEST_F(CrowdAmongServers, IsStoredTogetherAndCountedOnTheOthers) {
  World other(world.settings, world.site);
  start("tippecanoe", 3);
  Client elsewhere = Client::spectator(other, table);
  while (crowd.size() <= small_audience) arrive();
  world.settle();
  count_commits();
  for (int more = 0; more < 20; ++more) {
    EXPECT_EQ(world.get(table.route()).status, 200);
    arrive();
    world.settle();
  }
  EXPECT_EQ(commits, 0);
  world.pass(7s);
  EXPECT_EQ(elsewhere.sync().presence.watchers(), crowd.size() + 1);
}

}  // namespace
}  // namespace bivouac::test
