// What it costs to accept or refuse a scenario file: each costly kind at a tenth of its largest size, and at that size.
#include <benchmark/benchmark.h>
#include <malloc.h>

#include <array>
#include <fstream>

#include "rules/core/battle.hpp"
#include "rules/hex/referee/ruleset.hpp"
#include "rules/tabletop/referee/ruleset.hpp"
#include "tests/support/costly_scenarios.hpp"

namespace bivouac::test {
namespace {

double peak_resident_mib() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") {
  }
  double kib = 0;
  status >> kib;
  return kib / 1024;
}

// Each reading starts with no spare memory, so it pays for its pages as a server's first would.
void read_costly(benchmark::State& run, const CostlyScenario& file) {
  const std::array rulesets{&hex::ruleset(), &tabletop::ruleset()};
  double before = 0;
  while (run.KeepRunning()) {
    run.PauseTiming();
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << "5";  // resets the peak
    before = peak_resident_mib();
    run.ResumeTiming();
    const auto battle = read_battle(rulesets, file.kind, file.text);
    if (file.sound && !battle) run.SkipWithError(battle.error().front().cause.c_str());
    run.SetLabel(battle ? "accepted" : battle.error().front().cause.substr(0, 40));
  }
  run.counters["KiB"] = static_cast<double>(file.text.size()) / 1024;
  run.counters["peak_MiB"] = peak_resident_mib() - before;
}

[[maybe_unused]] const bool registered = [] {
  for (const std::size_t tenths : {1U, 10U}) {
    for (const CostlyScenario& file : costly_scenarios(tenths)) {
      benchmark::RegisterBenchmark(fmt::format("{}/x{}", file.kind, tenths).c_str(), read_costly, file)
          ->Unit(benchmark::kMillisecond)
          ->Iterations(3);
    }
  }
  return true;
}();

}  // namespace
}  // namespace bivouac::test
