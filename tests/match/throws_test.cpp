// Whatever throws, every task, job and request is completed exactly once, and the others go on.
#include <fmt/format.h>

#include "clients/bots/random_bot.hpp"
#include "server/store/sqlite/sqlite.hpp"
#include "tests/rig/client.hpp"
#include "tests/rig/world.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string end_the_phase = R"({"endPhase": {}})";

[[noreturn]] void fail() { throw std::runtime_error("a fault"); }

Change no_change(const Position& /*position*/) { return std::nullopt; }
Change a_change(const Position& position) { return begin_transition(position); }

class AThrow : public testing::Test {
 protected:
  explicit AThrow(bool shared = false) : world({.bot_pace_ms = 0}, std::make_shared<Site>(shared)) {
    world.expects_throws = true;
  }

  // A callback that notes its name and how its work ended.
  template <typename T = void>
  Done<T> noting(const std::string& name, bool throws = false) {
    return [this, name, throws](const Result<T>& result) {
      answers.push_back(fmt::format("{} {}", name, result ? "ok" : name_of(result.error().code)));
      if (throws) fail();
    };
  }

  Match& match_of(const Table& table) { return *world.app->matches.loaded(table.id()); }

  void expect_play_to_go_on(const Table& table) {
    auto players = seat_all(world, table);
    EXPECT_EQ(play_on(players, 3), 3);
    EXPECT_EQ(world.app->matches.counters().frozen, 0);
  }

  void schedule_job(const std::string& subject) {
    const auto write = [subject, now = world.now()](ClubTables& tables) -> Result<> {
      tables.jobs().schedule("test", subject, now);
      return {};
    };
    world.app->club_context.store.transact<void>(write, [](const Result<>&) {});
  }

  World world;
  std::vector<std::string> answers;
};

// Answers a whole group in one call, as the real database does.
class OneGroup final : public Storage {
 public:
  [[nodiscard]] bool shared() const override { return false; }

  void commit() {
    const auto sql = open_sqlite_in_memory();
    SqlTables tables(*sql);
    const auto hints = commit_group(tables, tasks_);
    answer(tasks_, hints);
  }

 private:
  void enqueue(StoreTask task) override { tasks_.push_back(std::move(task)); }
  void enqueue_query(StoreTask task) override { enqueue(std::move(task)); }

  std::vector<StoreTask> tasks_;
};

TEST_F(AThrow, FromOneCallbackLeavesTheRestOfItsGroupAnswered) {
  OneGroup group;
  group.change_hints.listen([](const ChangeHint&) { fail(); });
  group.change_hints.listen([&](const ChangeHint& hint) { answers.push_back("heard of " + hint.subject); });
  const auto work = [](MatchTables& tables) -> Result<> {
    tables.notify({ChangeHint::Kind::rights, "7"});
    return {};
  };
  MatchStore& store = group;
  store.transact<void>(work, noting("first", true));
  store.transact<void>(work, noting("second"));
  EXPECT_NO_THROW(group.commit());
  EXPECT_THAT(answers, ElementsAre("first ok", "second ok", "heard of 7"));
}

TEST_F(AThrow, FromTheCallbackOfATaskThatEndsAtOnceLeavesTheMatchPlayable) {
  const Table table = world.start("picket-line");
  EXPECT_NO_THROW(match_of(table).change(no_change, noting("first", true)));
  match_of(table).change(no_change, noting("second"));
  ASSERT_THAT(answers, ElementsAre("first ok", "second ok"));
  expect_play_to_go_on(table);
}

TEST_F(AThrow, FromTheCallbackOfACommitLeavesTheMatchPlayable) {
  const Table table = world.start("picket-line");
  match_of(table).change(a_change, noting("first", true));
  match_of(table).change(a_change, noting("second"));
  EXPECT_NO_THROW(world.settle());
  ASSERT_THAT(answers, ElementsAre("first ok", "second ok"));
  expect_play_to_go_on(table);
}

TEST_F(AThrow, OfAnyKindFromATaskFreezesItsMatchAndAnswersThoseBehindIt) {
  const Table table = world.start("picket-line");
  match_of(table).change(a_change, noting("first"));
  match_of(table).change([](const Position&) -> Change { throw 7; }, noting("second"));
  match_of(table).change(a_change, noting("third"));
  EXPECT_NO_THROW(world.settle());
  EXPECT_THAT(answers, ElementsAre("first ok", "second conflict", "third conflict"));
}

TEST_F(AThrow, FromOneWhoWaitsForAMatchToLoadLeavesTheOthersAnswered) {
  const Table table = world.start("picket-line");
  world.crash_and_restart();
  world.app->matches.open(table.id(), noting<MatchPtr>("first", true));
  world.app->matches.open(table.id(), noting<MatchPtr>("second"));
  EXPECT_NO_THROW(world.settle());
  EXPECT_THAT(answers, ElementsAre("first ok", "second ok"));
}

class AThrowAmongServers : public AThrow {
 protected:
  AThrowAmongServers() : AThrow(true) {}
};

TEST_F(AThrowAmongServers, FromTheCallbackOfAReadFinishesNoOtherTask) {
  const Table table = world.start("picket-line");
  world.app->matches.open_current(table.id(), noting<MatchPtr>("first", true));
  match_of(table).change(a_change, noting("second"));
  EXPECT_NO_THROW(world.settle());
  ASSERT_THAT(answers, testing::UnorderedElementsAre("first ok", "second ok"));
  expect_play_to_go_on(table);
}

TEST_F(AThrow, FromAJobOrItsCallbackHasItTriedAgainAndHoldsUpNoOther) {
  std::map<std::string, int> runs;
  world.app->jobs.handle("test", [&](const Job& job, const Done<JobRunner::Again>& done) {
    const bool first_run = ++runs[job.subject] == 1;
    if (first_run && job.subject == "at once") fail();
    world.app->club_context.store.read<void>([](ClubTables&) { return Result<>(); },
                                             [done, throws = first_run && job.subject == "later"](const Result<>&) {
                                               if (throws) fail();
                                               done(std::nullopt);
                                             });
  });
  for (const char* subject : {"at once", "later", "never"}) schedule_job(subject);
  EXPECT_NO_THROW(world.pass(1min));
  EXPECT_EQ(runs, (std::map<std::string, int>{{"at once", 2}, {"later", 2}, {"never", 1}}));
}

TEST_F(AThrow, FromARouteIsAnsweredAsUnavailable) {
  world.app->request_context.refresh_scenarios = [](const auto&) { fail(); };
  EXPECT_EQ(world.get("/site").verdict(), "503 unavailable");
  const std::string token = world.guest();
  world.callback_throws = [] { return true; };
  EXPECT_EQ(world.get("/me", token).verdict(), "503 unavailable");
}

TEST_F(AThrow, WhileAFrameIsHandledRefusesItAndFreesItsSocketAndAddress) {
  const Table table = world.start("picket-line");
  const auto join =
      fmt::format(R"({{"join": {{"match": "{}", "token": "{}", "after": 0}}}})", table.id(), table.tokens[0]);
  Client client(world, Wording::json);
  world.settle();
  world.callback_throws = [] { return true; };
  EXPECT_EQ(client.ask(join).refused().code(), "unavailable");
  world.callback_throws = [] { return false; };
  EXPECT_TRUE(client.ask(join).has_joined());
}

TEST_F(AThrow, WhileWritingToOneSocketClosesThatSocketAlone) {
  const Table table = world.start("tippecanoe");
  auto players = seat_all(world, table);
  Client spectator = Client::spectator(world, table);
  const std::uint32_t seen = players[0].sync().seq();
  // The players are served first.
  world.send_throws = [sent = 0]() mutable { return ++sent == 3; };
  ASSERT_EQ(players[0].submit(end_the_phase), "accepted");
  EXPECT_EQ(players[1].sync().seq(), seen + 1);
  ASSERT_EQ(world.app->matches.counters().frozen, 0);
  EXPECT_THAT(spectator.read_to_close(), HasSubstr("1011"));
  EXPECT_EQ(play_on(players, 3), 3);
}

// A rule set that throws when it is asked about teams, once `faulty` is set.
class FaultyRules final : public Ruleset, public OpenRules {
 public:
  explicit FaultyRules(const Ruleset& sound) : sound_(sound) {}

  [[nodiscard]] std::string_view name() const override { return sound_.name(); }
  [[nodiscard]] int revision() const override { return sound_.revision(); }
  [[nodiscard]] int state_format() const override { return sound_.state_format(); }
  [[nodiscard]] const OpenRules& open() const override { return *this; }
  [[nodiscard]] std::shared_ptr<const Scenario> read(const Field& file, api::ScenarioInfo heading) const override {
    return sound_.read(file, std::move(heading));
  }
  [[nodiscard]] Ruled<api::Offers> offers(const api::View& view, Seat seat, std::uint32_t unit) const override {
    return sound_.open().offers(view, seat, unit);
  }
  [[nodiscard]] Ruled<api::Preview> preview(const api::View& view, Seat seat, const api::Order& draft) const override {
    return sound_.open().preview(view, seat, draft);
  }
  [[nodiscard]] std::vector<api::Order> suggest(const api::View& view, Seat seat) const override {
    return sound_.open().suggest(view, seat);
  }
  void apply_changes(api::View& view, const api::Changes& changes) const override {
    sound_.open().apply_changes(view, changes);
  }
  [[nodiscard]] const TeamRules& teams() const override {
    if (faulty) fail();
    return sound_.open().teams();
  }

  bool faulty = false;

 private:
  const Ruleset& sound_;
};

TEST_F(AThrow, FromTheRulesWhileABotWeighsItsOrderFreezesTheMatch) {
  Battle battle = *world.catalog.find("tippecanoe").value();
  FaultyRules rules(*battle.rules);
  battle.rules = &rules;
  battle.text += "\n# So that no match takes the shipped battle's reading of it.\n";
  world.catalog.offer({std::make_shared<const Battle>(battle)});
  world.catalog.add_bot(rules, "random", std::make_shared<RandomBot>(rules));
  Table table = world.create("tippecanoe", R"("teams": [{"side": "first-nations", "players": 2}])");
  table.tokens = {table.tokens[0], world.guest()};
  for (const int seat : {0, 1}) ASSERT_EQ(world.sit(table, seat, table.tokens[seat]).verdict(), "ok");
  ASSERT_EQ(world.sit(table, 2, table.tokens[0], R"("bot": "random")").verdict(), "ok");
  rules.faulty = true;
  EXPECT_NO_THROW(world.settle());
  EXPECT_EQ(world.app->matches.counters().frozen, 1);
  rules.faulty = false;
  Client captain = Client::player(world, table, 0);
  EXPECT_EQ(captain.submit(end_the_phase), "conflict");
  EXPECT_THAT(captain.refusal().message(), HasSubstr("frozen"));
  world.crash();
}

}  // namespace
}  // namespace bivouac::test
