// Real matches through failing commits, repeated and late orders, dropped sockets and restarts. Whatever any viewer
// was told must stand in the record, once and unchanged. BIVOUAC_SEEDS=N runs N seeds, and BIVOUAC_SEED=N that one.
#include <fmt/format.h>

#include "server/match/record.hpp"
#include "tests/rig/client.hpp"
#include "tests/rig/world.hpp"
#include "tests/support/environment.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;

constexpr int events_a_storm = 120;

// One person at one match, across all their sockets.
struct Witness {
  const Table* table;
  std::optional<int> seat;
  std::optional<Client> client;
  std::map<std::uint32_t, std::string> told;  // by seq
  std::vector<api::ClientFrame> sent;
  std::set<std::string> accepted;
  std::size_t frames_seen = 0;

  [[nodiscard]] std::string viewer() const { return seat ? table->info.seats(*seat).side() : "spectator"; }
  [[nodiscard]] std::uint32_t last_seq() const { return told.empty() ? 0 : told.rbegin()->first; }
};

struct Weather {
  int failed_commits = 0;
  int lost_answers = 0;
  int restarts = 0;
  int accepted = 0;
  int repeats = 0;
};

class Storm {
 public:
  Storm(World& world, std::uint64_t seed, Weather& weather) : world_(world), chance_(seed), weather_(weather) {
    const std::array scenarios{"picket-line", "the-crossroads", "tippecanoe", "stoney-creek"};
    for (Table& table : tables_) {
      table = world_.start(scenarios[chance_.below(scenarios.size())]);
      for (const auto seat : {std::optional(0), std::optional(1), std::optional<int>()})
        witnesses_.push_back({&table, seat});
    }
  }

  void blow() {
    world_.fault = [this] { return next_fault(); };
    for (int event = 0; event < events_a_storm; ++event) happen(witnesses_[chance_.below(witnesses_.size())]);
    world_.fault = [] { return Fault::none; };
    world_.pass(2s);
    for (Witness& witness : witnesses_) {
      if (!witness.client) connect(witness);
      if (witness.seat == 0) witness.client->send(R"({"submit": {"requestId": "the end", "order": {"resign": {}}}})");
    }
    world_.settle();
    for (const Table& table : tables_) check_against_record(table);
  }

 private:
  Fault next_fault() {
    const int roll = chance_.roll(16);
    weather_.failed_commits += roll == 1 ? 1 : 0;
    weather_.lost_answers += roll == 2 ? 1 : 0;
    return roll > 2 ? Fault::none : (roll == 1 ? Fault::commit_fails : Fault::answer_lost);
  }

  void happen(Witness& witness) {
    const int roll = chance_.roll(40);
    if (!witness.client) {
      connect(witness);
    } else if (roll == 1) {
      ++weather_.restarts;
      world_.crash_and_restart();
      for (Witness& each : witnesses_) hang_up(each);
    } else if (roll <= 3) {
      hang_up(witness);
    } else if (roll <= 9 && !witness.sent.empty()) {
      ++weather_.repeats;
      witness.client->send(
          witness.sent[witness.sent.size() - 1 - chance_.below(std::min<std::size_t>(4, witness.sent.size()))]);
    } else {
      give_order(witness.seat ? witness : witnesses_[(&witness - witnesses_.data()) - 1 - chance_.below(2)]);
    }
    // The server gets only so far, so that the next event finds orders queued, half committed or half told.
    for (int steps = chance_.roll(6) - 1; steps > 0 && world_.step(); --steps) continue;
  }

  void connect(Witness& witness) {
    try {
      witness.frames_seen = 0;
      witness.client = witness.seat ? Client::player(world_, *witness.table, *witness.seat, witness.last_seq())
                                    : Client::spectator(world_, *witness.table, "", witness.last_seq());
    } catch (const std::runtime_error& error) {
      if (!std::string_view(error.what()).starts_with("unavailable")) throw;
    }
  }

  // What was on its way either arrives or is lost with the socket.
  void hang_up(Witness& witness) {
    if (!witness.client) return;
    if (!witness.client->pipe->farewell().empty() && chance_.roll(2) == 1) witness.client->read_to_close();
    take_note(witness);
    witness.client.reset();
  }

  void give_order(Witness& witness) {
    if (!witness.client) return;
    const auto orders = witness.client->sync().suggest();
    take_note(witness);
    if (orders.empty()) return;
    auto& submit = *witness.sent.emplace_back().mutable_submit();
    submit.set_request_id(std::to_string(witness.sent.size()));
    submit.set_seq(witness.last_seq());
    *submit.mutable_order() = orders[chance_.below(orders.size())];
    witness.client->send(witness.sent.back());
  }

  static void take_note(Witness& witness) {
    for (const auto& frames = witness.client->frames; witness.frames_seen < frames.size(); ++witness.frames_seen) {
      const api::ServerFrame& frame = frames[witness.frames_seen];
      if (frame.has_accepted()) witness.accepted.insert(frame.accepted().request_id());
      if (!frame.has_update()) continue;
      ASSERT_EQ(frame.update().seq(), witness.last_seq() + 1) << witness.viewer();
      witness.told[frame.update().seq()] = frame.update().SerializeAsString();
    }
  }

  void check_against_record(const Table& table) {
    const auto answer =
        world_.http("GET", "/api/v1" + table.route("/record"), {{"Accept", "application/x-protobuf"}}, "");
    api::Record record;
    ASSERT_TRUE(answer.status == 200 && record.ParseFromString(answer.body)) << answer.body;
    const auto verdict = verify_record(record, world_.catalog);
    EXPECT_TRUE(verdict) << verdict.error();
    for (Witness& witness : witnesses_) {
      if (witness.table != &table) continue;
      witness.client->sync();
      take_note(witness);
      check_witness(witness, record);
    }
  }

  void check_witness(const Witness& witness, const api::Record& record) {
    std::map<std::uint32_t, std::string> recorded;
    std::set<std::string> requests;
    for (const auto& step : record.steps()) {
      if (step.seat() == witness.viewer()) {
        EXPECT_TRUE(requests.insert(step.request_id()).second) << "acted twice";
      }
      for (const auto& told : step.told()) {
        if (told.viewer() == witness.viewer()) recorded[told.update().seq()] = told.update().SerializeAsString();
      }
    }
    EXPECT_TRUE(witness.told == recorded) << witness.viewer() << " was told other than what was recorded";
    EXPECT_THAT(witness.accepted, testing::IsSubsetOf(requests));
    weather_.accepted += static_cast<int>(witness.accepted.size());
  }

  World& world_;
  SeededDice chance_;
  Weather& weather_;
  std::array<Table, 2> tables_;
  std::vector<Witness> witnesses_;
};

TEST(Storm, NothingToldIsEverLostRepeatedOrChanged) {
  const int first = number_from_environment("BIVOUAC_SEED", 1);
  const int seeds = number_from_environment("BIVOUAC_SEEDS", std::getenv("BIVOUAC_SEED") == nullptr ? 12 : 1);
  Weather weather;
  for (int seed = first; seed < first + seeds && !HasFailure(); ++seed) {
    SCOPED_TRACE(fmt::format("BIVOUAC_SEED={}", seed));
    World world({.no_rate_limit = true, .dice_seed = seed});
    EXPECT_NO_THROW(Storm(world, seed, weather).blow());
  }
  fmt::print("{} seeds: {} orders accepted, {} sent again, {} failed commits, {} lost answers, {} restarts\n", seeds,
             weather.accepted, weather.repeats, weather.failed_commits, weather.lost_answers, weather.restarts);
  EXPECT_GT(std::min({weather.accepted, weather.repeats, weather.failed_commits, weather.lost_answers}), 0);
}

}  // namespace
}  // namespace bivouac::test
