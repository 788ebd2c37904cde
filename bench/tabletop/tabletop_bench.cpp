// What a player's requests cost on Stoney Creek. A preview is timed from the View, as the server asks for it.
#include <benchmark/benchmark.h>

#include <chrono>
#include <fstream>
#include <sstream>

#include "clients/bots/tabletop/bots.hpp"
#include "rules/core/battle.hpp"
#include "rules/core/effort.hpp"
#include "rules/tabletop/open/open_rules.hpp"
#include "rules/tabletop/open/orders.hpp"
#include "rules/tabletop/open/troops.hpp"
#include "rules/tabletop/open/wire.hpp"
#include "rules/tabletop/referee/game.hpp"
#include "rules/tabletop/referee/ruleset.hpp"

namespace bivouac::tabletop {
namespace {

const Scenario& stoney_creek() {
  static const Battle battle = [] {
    std::ostringstream text;
    text << std::ifstream(BIVOUAC_SOURCE_DIR "/rules/scenarios/stoney-creek.toml").rdbuf();
    const std::array rulesets{&ruleset()};
    return read_battle(rulesets, "stoney-creek", text.str()).value();
  }();
  return *battle.scenario;
}

struct Request {
  std::shared_ptr<const State> state;
  std::shared_ptr<const api::View> view;
  Seat seat;
  api::Order order;
};

// Every order of ten seeded random games.
const std::vector<Request>& played_orders() {
  static const std::vector<Request> all = [] {
    std::vector<Request> requests;
    SeededDice dice(1);
    for (int game = 0; game < 10; ++game) {
      for (auto state = stoney_creek().start({}); !state->status().ending;) {
        const Seat seat{state->status().awaited[Side::first] ? Side::first : Side::second};
        const auto view = std::make_shared<const api::View>(state->view(viewer_of(seat.side)));
        const auto orders = open_rules().suggest(*view, seat);
        requests.push_back({state, view, seat, orders[dice.below(orders.size())]});
        state = state->apply(seat, requests.back().order, dice)->state;
      }
    }
    return requests;
  }();
  return all;
}

// Every order of five seeded games between regulars, with the dice as they stood.
std::vector<std::pair<Request, SeededDice>> orders_of_regulars() {
  std::vector<std::pair<Request, SeededDice>> played;
  const auto bot = make_bot("regular");
  SeededDice dice(5);
  SeededDice whim(6);
  for (int game = 0; game < 5; ++game) {
    for (auto state = stoney_creek().start({}); !state->status().ending;) {
      const Seat seat{state->status().awaited[Side::first] ? Side::first : Side::second};
      const api::Order order = bot->choose(state->view(viewer_of(seat.side)), seat, whim);
      played.emplace_back(Request{state, nullptr, seat, order}, dice);
      state = state->apply(seat, order, dice)->state;
    }
  }
  return played;
}

Point any_way(SeededDice& dice, Length most) {
  return towards(static_cast<Angle>(dice.below(360)),
                 static_cast<Length>(dice.below(static_cast<std::uint64_t>(most))));
}

// In each Move phase of those games, one unit dragged up to 15 inches and turned up to 45 degrees.
std::vector<Request> drags() {
  std::vector<Request> requests;
  SeededDice dice(2);
  for (const Request& played : played_orders()) {
    const Board board = read_board(played.view->tabletop());
    if (board.situation.phase != pb::PHASE_MOVE || board.units.empty()) continue;
    const Unit& unit = board.units[dice.below(board.units.size())];
    if (!unit.orders.can_act) continue;
    requests.emplace_back(played).order = move_order(unit.id, unit.footprint.centre + any_way(dice, 15 * inch),
                                                     unit.footprint.facing + dice.roll(91) - 46, true);
  }
  return requests;
}

// All 29 units and 7 commanders packed round the creek and in plain sight, with the Americans to move. Each draft
// drags every American piece at once, up to 40 inches and with any turn.
std::vector<Request> fullest_table_drags() {
  const auto start = stoney_creek().start({});
  Board board = dynamic_cast<const Game&>(*start).world().truth;
  board.side = Side::second;
  board.situation = {.turn = 8, .in_turn = Side::second, .phase = pb::PHASE_MOVE, .shooting_started = true};
  const pb::Scenario& scenario = board.table->scenario();
  PerSide<int> placed;
  for (const pb::RosterUnit& roster : scenario.units()) {
    const Side side = board.table->side_of(roster.id());
    const int nth = placed[side]++;
    const Length back = nth / 4 * 3 * inch;
    const Point centre{side == Side::first ? 33 * inch - back : 43 * inch + back, (8 + nth % 4 * 11) * inch};
    Unit unit = muster(*board.table, roster.id(), centre, side == Side::first ? 90 : 270, roster.formations(0));
    if (side == Side::first) board.situation.enemies_then.push_back(unit.footprint);
    unit.orders.began = unit.footprint;
    put(board.units, unit);
  }
  for (const pb::RosterCommander& roster : scenario.commanders()) {
    const Side side = board.table->side_of(roster.id());
    put(board.commanders, {roster.id(), side, {(side == Side::first ? 30 : 45) * inch, 24 * inch}, full_move});
  }
  const auto view = std::make_shared<api::View>();
  write(board, *view->mutable_tabletop());

  std::vector<Request> requests(200, {start, view, {Side::second}});
  SeededDice dice(3);
  for (Request& request : requests) {
    const Point way = any_way(dice, 40 * inch);
    const Angle facing = static_cast<Angle>(dice.below(360));
    for (PieceId id = 1; board.table->is_unit(id) || board.table->is_commander(id); ++id) {
      if (board.table->side_of(id) != Side::second) continue;
      request.order.MergeFrom(move_order(id, mover_of(board, id).footprint.centre + way, facing, true));
    }
  }
  return requests;
}

// Goes round the requests. `slowest_us` is the slowest of them, each at its best time, which leaves out the machine's
// own pauses.
template <typename Serve>
void serve_all(benchmark::State& run, const std::vector<Request>& requests, Serve serve) {
  using Clock = std::chrono::steady_clock;
  std::vector<Clock::duration> best(requests.size(), Clock::duration::zero());
  std::size_t next = 0;
  while (run.KeepRunning()) {
    const Clock::time_point start = Clock::now();
    benchmark::DoNotOptimize(serve(requests[next]));
    const Clock::duration taken = Clock::now() - start;
    best[next] = best[next] == Clock::duration::zero() ? taken : std::min(best[next], taken);
    next = (next + 1) % requests.size();
  }
  run.counters["slowest_us"] = std::chrono::duration<double, std::micro>(std::ranges::max(best)).count();
}

Ruled<api::Preview> preview_of(const Request& request) {
  return open_rules().preview(*request.view, request.seat, request.order);
}

void preview_drag(benchmark::State& run) { serve_all(run, drags(), preview_of); }
void preview_any_order(benchmark::State& run) { serve_all(run, played_orders(), preview_of); }
void preview_whole_army_on_fullest_table(benchmark::State& run) { serve_all(run, fullest_table_drags(), preview_of); }

void suggest(benchmark::State& run) {
  serve_all(run, played_orders(),
            [](const Request& request) { return open_rules().suggest(*request.view, request.seat); });
}

void view(benchmark::State& run) {
  serve_all(run, played_orders(),
            [](const Request& request) { return request.state->view(viewer_of(request.seat.side)); });
}

void apply_and_save(benchmark::State& run) {
  SeededDice dice(4);
  std::size_t bytes = 0;
  serve_all(run, played_orders(), [&](const Request& request) {
    return bytes += request.state->apply(request.seat, request.order, dice)->state->save().size();
  });
  run.counters["saved_bytes"] = benchmark::Counter(static_cast<double>(bytes), benchmark::Counter::kAvgIterations);
}

// One round is all the orders, so that a count of instructions is the same in every run.
[[gnu::noinline]] Effort apply_and_save_all(const std::vector<std::pair<Request, SeededDice>>& played) {
  Effort most = 0;
  for (const auto& [request, rolled] : played) {
    const EffortLimit count;
    SeededDice dice = rolled;
    benchmark::DoNotOptimize(request.state->apply(request.seat, request.order, dice)->state->save());
    most = std::max(most, count.spent());
  }
  return most;
}

void apply_and_save_of_regulars(benchmark::State& run) {
  static const auto played = orders_of_regulars();
  while (run.KeepRunningBatch(std::ssize(played))) {
    run.counters["most_effort"] = static_cast<double>(apply_and_save_all(played));
  }
}

BENCHMARK(preview_drag)->Unit(benchmark::kMicrosecond);
BENCHMARK(preview_any_order)->Unit(benchmark::kMicrosecond);
BENCHMARK(preview_whole_army_on_fullest_table)->Unit(benchmark::kMicrosecond);
BENCHMARK(suggest)->Unit(benchmark::kMicrosecond);
BENCHMARK(view)->Unit(benchmark::kMicrosecond);
BENCHMARK(apply_and_save)->Unit(benchmark::kMicrosecond);
BENCHMARK(apply_and_save_of_regulars)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace bivouac::tabletop
