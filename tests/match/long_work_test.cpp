// Work of the rules that proves long leaves the loop, and nothing else does.
#include "server/match/model/play.hpp"
#include "tests/rig/client.hpp"
#include "tests/rig/world.hpp"
#include "tests/tabletop/crowded_table.hpp"

namespace bivouac::test {
namespace {

using testing::ElementsAre;

// A rule set whose advice is always long.
class SlowAdvice final : public Ruleset, public OpenRules {
 public:
  explicit SlowAdvice(const Ruleset& quick) : quick_(quick) {}

  [[nodiscard]] std::string_view name() const override { return quick_.name(); }
  [[nodiscard]] int revision() const override { return quick_.revision(); }
  [[nodiscard]] int state_format() const override { return quick_.state_format(); }
  [[nodiscard]] const OpenRules& open() const override { return *this; }
  [[nodiscard]] std::shared_ptr<const Scenario> read(const Field& file, api::ScenarioInfo heading) const override {
    return quick_.read(file, std::move(heading));
  }
  [[nodiscard]] Ruled<api::Offers> offers(const api::View& view, Seat seat, std::uint32_t unit) const override {
    return at_length().offers(view, seat, unit);
  }
  [[nodiscard]] Ruled<api::Preview> preview(const api::View& view, Seat seat, const api::Order& draft) const override {
    return at_length().preview(view, seat, draft);
  }
  [[nodiscard]] api::FirePlan fire_plan(const api::View& view, Seat seat,
                                        std::span<const api::FireChoice> choices) const override {
    return at_length().fire_plan(view, seat, choices);
  }
  [[nodiscard]] std::vector<api::Order> suggest(const api::View& view, Seat seat) const override {
    return at_length().suggest(view, seat);
  }
  void apply_changes(api::View& view, const api::Changes& changes) const override {
    quick_.open().apply_changes(view, changes);
  }
  [[nodiscard]] const TeamRules& teams() const override { return quick_.open().teams(); }

 private:
  [[nodiscard]] const OpenRules& at_length() const {
    exert(max_effort_on_loop + 1);
    return quick_.open();
  }

  const Ruleset& quick_;
};

class LongWork : public testing::Test {
 protected:
  // The first side is to move, and has ground enough in front of it to make that long.
  Table start_crowded(int units_a_side = 1) {
    const tabletop::CrowdedTable crowded{units_a_side, 64, tabletop::CrowdedTable::Ground::combs};
    auto battle = read_battle(world.catalog.rulesets(), "crowded", crowded.text()).value();
    world.catalog.offer({std::make_shared<const Battle>(std::move(battle))});
    Table table = world.start("crowded");
    for (Client& player : seat_all(world, table)) EXPECT_EQ(player.submit(player.suggest().front()), "accepted");
    return table;
  }

  Match& match_of(const Table& table) { return *world.app->matches.loaded(table.id()); }

  template <typename T = void>
  Done<T> noting(const std::string& name) {
    return [this, name](const Result<T>& result) {
      notes.push_back(result ? name : name + " " + std::string(name_of(result.error().code)));
    };
  }

  // A change that takes so much effort, and then does `then`.
  static MakeChange costing(Effort effort, const std::function<void()>& then) {
    return [=](const Position& position) -> RulesWork {
      return [=, &position]() -> Change {
        exert(effort);
        then();
        return begin_transition(position);
      };
    };
  }

  World world;
  std::vector<std::string> notes;
};

TEST(Breaks, ComeAfterSoMuchEffortAndOnlyWhileTheyAreAskedFor) {
  int taken = 0;
  {
    const Breaks breaks(100, [&] { ++taken; });
    exert(100);
    EXPECT_EQ(taken, 0);
    for (int step = 0; step < 12; ++step) exert(30);
    EXPECT_EQ(taken, 3);
  }
  exert(1000);
  EXPECT_EQ(taken, 3);
}

TEST_F(LongWork, AnOrderIsBrokenOffAndDoneWholeOnThePool) {
  const Table table = start_crowded();
  Client player = Client::player(world, table, 0);
  Match& match = match_of(table);
  api::ClientFrame::Submit submit;
  submit.set_request_id("long");
  submit.set_seq(player.seq());
  *submit.mutable_order() = player.suggest().front();
  const EffortLimit whole;
  const auto expected = give_order(match.position(), 0, submit.order(), "long", submit.seq(), world.now());
  ASSERT_GT(whole.spent(), 3 * max_effort_on_loop);

  const auto watcher = std::make_shared<Watcher>();
  watcher->seat = 0;
  const EffortLimit on_loop;
  match.submit(watcher, submit, noting("order"));
  EXPECT_LT(on_loop.spent(), 2 * max_effort_on_loop);
  world.settle();
  EXPECT_THAT(notes, ElementsAre("order"));
  EXPECT_EQ(match.position().state->save(), expected->next.state->save());
}

TEST_F(LongWork, AMatchThatIsLongToLoadOpensWhole) {
  const Table table = start_crowded(3);
  const api::View before = Client::player(world, table, 0).view;
  world.crash_and_restart();
  EXPECT_THAT(Client::player(world, table, 0).view, SameAs(before));
}

TEST_F(LongWork, AShortOrderMakesNoTrip) {
  match_of(world.start("picket-line"))
      .change(costing(max_effort_on_loop, [&] { notes.emplace_back("done"); }), nullptr);
  EXPECT_THAT(notes, ElementsAre("done"));
}

TEST_F(LongWork, UsualAdviceMakesNoTrip) {
  for (const char* scenario : {"stoney-creek", "tippecanoe"}) {
    const Table table = world.start(scenario);
    auto players = seat_all(world, table);
    play_on(players, 10);
    const auto seat = static_cast<SeatIndex>(whose_turn(players) - players.data());
    notes.clear();
    match_of(table).advisor().suggest(seat, noting<std::vector<api::Order>>("suggestions"));
    match_of(table).advisor().spectators_view(noting<api::View>("view"));
    EXPECT_THAT(notes, ElementsAre("suggestions", "view")) << scenario;
  }
}

TEST_F(LongWork, AdviceWaitsItsTurnOnThePoolBehindTheMatchsOwnChanges) {
  Battle battle = *world.catalog.find("picket-line").value();
  const SlowAdvice rules(*battle.rules);
  battle.rules = &rules;
  battle.text += "\n# So that no match takes the shipped battle's reading of it.\n";
  world.catalog.offer({std::make_shared<const Battle>(battle)});
  const Table table = world.start("picket-line");
  Match& match = match_of(table);
  const api::Order move = Client::player(world, table, 0).suggest().front();
  match.advisor().suggest(0, noting<std::vector<api::Order>>("suggestions"));
  match.advisor().preview(0, move, noting<api::Preview>("preview"));
  match.advisor().fire_plan(0, {}, noting<api::FirePlan>("fire plan"));
  match.change(costing(max_effort_on_loop + 1, [&] { notes.emplace_back("change"); }), nullptr);
  EXPECT_THAT(notes, ElementsAre());
  world.settle();
  EXPECT_THAT(notes, ElementsAre("suggestions", "change", "preview", "fire plan"));
  world.crash();
}

TEST_F(LongWork, OneMatchDoesNotFillThePoolAgainstAnother) {
  Match& busy = match_of(world.start_against("stoney-creek", "recruit"));
  Match& other = match_of(world.start_against("stoney-creek", "recruit"));
  world.settle();
  for (int hint = 0; hint < 3; ++hint) busy.advisor().hint(0, noting<api::Order>("busy"));
  other.advisor().hint(0, noting<api::Order>("other"));
  world.settle();
  EXPECT_THAT(notes, ElementsAre("busy", "other", "busy", "busy"));
}

TEST_F(LongWork, TheLongestGoesToAPoolOfItsOwnWhereNothingShorterWaitsForIt) {
  world.time_of_long_work = std::chrono::seconds(4);
  Match& heavy = match_of(world.start("picket-line"));
  Match& other = match_of(world.start("picket-line"));
  int finished = 0;
  heavy.change(costing(max_effort_on_pool + 1, [&] { ++finished; }), noting("heavy"));
  other.change(costing(max_effort_on_pool, [] {}), noting("other"));
  world.settle();
  EXPECT_THAT(notes, ElementsAre("other"));
  world.pass(world.time_of_long_work);
  EXPECT_THAT(notes, ElementsAre("other", "heavy"));
  EXPECT_EQ(finished, 1);
}

TEST_F(LongWork, AThrowOnThePoolFreezesItsMatchAndAnswersWhatWaits) {
  Match& match = match_of(world.start("picket-line"));
  match.change(costing(max_effort_on_loop + 1, [] { ensure(false, "a fault"); }), noting("first"));
  match.change(costing(0, [] {}), noting("second"));
  world.settle();
  EXPECT_THAT(notes, ElementsAre("first conflict", "second conflict"));
  EXPECT_EQ(world.app->matches.counters().frozen, 1);
}

TEST_F(LongWork, TheHexRulesCountTheirEffortToo) {
  const Table table = world.start("tippecanoe");
  const Position& position = match_of(table).position();
  const api::View view = position.view(Viewer::first);
  EXPECT_FALSE(within_effort(100, [&] { return position.open_rules().suggest(view, position.seat(0)); }));
}

}  // namespace
}  // namespace bivouac::test
