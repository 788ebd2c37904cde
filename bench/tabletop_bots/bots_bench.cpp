#include <benchmark/benchmark.h>

#include <chrono>
#include <fstream>
#include <sstream>

#include "clients/bots/tabletop/bots.hpp"
#include "rules/tabletop/referee/ruleset.hpp"
#include "server/cli/games/simulation.hpp"

namespace bivouac::tabletop {
namespace {

Battle stoney_creek() {
  std::ostringstream text;
  text << std::ifstream(BIVOUAC_SOURCE_DIR "/rules/scenarios/stoney-creek.toml").rdbuf();
  return read_battle(std::array{&ruleset()}, "stoney-creek", text.str()).value();
}

// Notes how long a bot thinks in each turn of each side.
class TimedBot final : public Bot {
 public:
  using Turns = std::map<std::pair<int, Side>, double>;

  TimedBot(std::string_view level, Turns& seconds) : bot_(make_bot(level)), seconds_(&seconds) {}

  [[nodiscard]] api::Order choose(const api::View& view, Seat seat, SeededDice& whim) const override {
    const auto start = std::chrono::steady_clock::now();
    api::Order order = bot_->choose(view, seat, whim);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    (*seconds_)[{view.tabletop().situation().turn(), seat.side}] += taken.count();
    return order;
  }

 private:
  std::unique_ptr<Bot> bot_;
  Turns* seconds_;
};

// Both sides and the referee.
void whole_game(benchmark::State& run, const char* level) {
  const Battle battle = stoney_creek();
  const Options options = settle_options(battle.scenario->info()).value();
  TimedBot::Turns seconds;
  const TimedBot bot(level, seconds);
  double slowest = 0;
  for (std::uint64_t seed = 1; run.KeepRunning(); ++seed) {
    seconds.clear();
    benchmark::DoNotOptimize(play_out({battle, options, {{&bot, &bot}}}, seed));
    for (const auto& [turn, taken] : seconds) slowest = std::max(slowest, taken);
  }
  run.counters["slowest_turn_ms"] = 1000 * slowest;
}

BENCHMARK_CAPTURE(whole_game, recruit, "recruit")->Unit(benchmark::kMillisecond)->Iterations(20);
BENCHMARK_CAPTURE(whole_game, regular, "regular")->Unit(benchmark::kMillisecond)->Iterations(20);
BENCHMARK_CAPTURE(whole_game, veteran, "veteran")->Unit(benchmark::kMillisecond)->Iterations(20);

}  // namespace
}  // namespace bivouac::tabletop
