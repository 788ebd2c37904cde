#include <benchmark/benchmark.h>

#include <chrono>
#include <fstream>
#include <map>
#include <ranges>
#include <sstream>

#include "clients/bots/hex/bots.hpp"
#include "rules/hex/referee/ruleset.hpp"
#include "server/cli/games/simulation.hpp"

namespace bivouac::hex {
namespace {

const Battle& tippecanoe() {
  static const Battle battle = [] {
    std::ostringstream text;
    text << std::ifstream(BIVOUAC_SOURCE_DIR "/rules/scenarios/tippecanoe.toml").rdbuf();
    return read_battle(std::array{&ruleset()}, "tippecanoe", text.str()).value();
  }();
  return battle;
}

struct Moment {
  std::shared_ptr<const State> state;
  Seat seat;
  api::View view;
  api::Order order;
};

// Every order of one game that a level plays against itself.
std::vector<Moment> game_of(std::string_view level) {
  const auto bot = make_bot(level);
  SeededDice dice(1);
  std::vector<Moment> moments;
  for (auto state = tippecanoe().scenario->start({}); !state->status().ending;) {
    const Seat seat{state->status().in_turn.value()};
    const api::View view = state->view(viewer_of(seat.side));
    moments.push_back({state, seat, view, bot->choose(view, seat, dice)});
    state = state->apply(seat, moments.back().order, dice).value().state;
  }
  return moments;
}

template <typename Work>
void for_each_order(benchmark::State& run, const Work& work) {
  const std::vector<Moment> moments = game_of("regular");
  std::size_t next = 0;
  while (run.KeepRunning()) benchmark::DoNotOptimize(work(moments[next++ % moments.size()]));
}

void apply_and_save(benchmark::State& run) {
  SeededDice dice(2);
  for_each_order(run, [&](const Moment& at) { return at.state->apply(at.seat, at.order, dice).value().state->save(); });
}

void whole_view(benchmark::State& run) {
  for_each_order(run, [](const Moment& at) { return at.state->view(Viewer::spectator); });
}

void suggestions(benchmark::State& run) {
  for_each_order(run, [](const Moment& at) { return ruleset().open().suggest(at.view, at.seat); });
}

void offers_for_a_ready_unit(benchmark::State& run) {
  for_each_order(
      run, [](const Moment& at) { return ruleset().open().offers(at.view, at.seat, at.view.hex().ready().units(0)); });
}

void regular_game(benchmark::State& run) {
  const auto bot = make_bot("regular");
  std::uint64_t seed = 0;
  while (run.KeepRunning()) benchmark::DoNotOptimize(play_out({tippecanoe(), {}, {{bot.get(), bot.get()}}}, ++seed));
}

void slowest_veteran_turn(benchmark::State& run) {
  using Clock = std::chrono::steady_clock;
  const auto bot = make_bot("veteran");
  const std::vector<Moment> moments = game_of("veteran");
  SeededDice whim(1);
  while (run.KeepRunning()) {
    std::map<std::pair<int, Side>, std::chrono::duration<double>> turns;
    for (const Moment& at : moments) {
      const auto start = Clock::now();
      benchmark::DoNotOptimize(bot->choose(at.view, at.seat, whim));
      turns[{at.view.hex().turn().number(), at.seat.side}] += Clock::now() - start;
    }
    run.SetIterationTime(std::ranges::max(turns | std::views::values).count());
  }
}

BENCHMARK(apply_and_save)->Unit(benchmark::kMicrosecond);
BENCHMARK(whole_view)->Unit(benchmark::kMicrosecond);
BENCHMARK(suggestions)->Unit(benchmark::kMicrosecond);
BENCHMARK(offers_for_a_ready_unit)->Unit(benchmark::kMicrosecond);
BENCHMARK(regular_game)->Unit(benchmark::kMillisecond);
BENCHMARK(slowest_veteran_turn)->Unit(benchmark::kMillisecond)->UseManualTime()->Iterations(20);

}  // namespace
}  // namespace bivouac::hex
