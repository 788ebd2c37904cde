// Real matches through failing commits, repeated and late orders, dropped sockets, callbacks that throw and restarts.
// Whatever any viewer was told must stand in the record, once and unchanged. BIVOUAC_SEEDS=N runs N seeds, and
// BIVOUAC_SEED=N that one.
#include <fmt/format.h>

#include "tests/rig/witness.hpp"
#include "tests/rig/world.hpp"
#include "tests/support/environment.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;

constexpr int events_a_storm = 120;

struct Weather {
  int failed_commits = 0;
  int lost_answers = 0;
  int restarts = 0;
  int accepted = 0;
  int repeats = 0;
  int throws = 0;
};

bool closed_by_throw(const std::runtime_error& error) {
  return std::string_view(error.what()).starts_with("the socket was closed: 1011");
}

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
    for (World* server : world_.site->servers) {
      server->expects_throws = true;
      server->fault = [this] { return next_fault(); };
      server->send_throws = [this] { return next_send_throws(); };
    }
    world_.site->loses_hints = [this] { return chance_.roll(4) == 1; };
    for (int event = 0; event < events_a_storm; ++event) happen(witnesses_[chance_.below(witnesses_.size())]);
    for (World* server : world_.site->servers) {
      server->fault = [] { return Fault::none; };
      server->send_throws = [] { return false; };
    }
    world_.pass(2s);
    hang_up_closed();
    for (Witness& witness : witnesses_) {
      if (!witness.client) connect(witness);
      if (witness.seat == 0) witness.client->send(R"({"submit": {"requestId": "the end", "order": {"resign": {}}}})");
    }
    world_.pass(poll_interval);
    world_.site->loses_hints = [] { return false; };
    for (const Table& table : tables_) check_against_record(table);
    for (const Thrower& thrower : throwers_)
      EXPECT_THAT(thrower.calls, testing::AnyOf(1, thrower.lost_in_crash ? 0 : 1));
    for (const World* server : world_.site->servers) EXPECT_EQ(server->app->matches.counters().frozen, 0);
  }

 private:
  // A callback that throws.
  struct Thrower {
    const World* server;
    int calls = 0;
    bool lost_in_crash = false;
  };

  bool next_send_throws() {
    const bool throws = chance_.roll(200) == 1;
    weather_.throws += throws ? 1 : 0;
    return throws;
  }

  template <typename T>
  Done<T> throwing_callback(const World& server) {
    return [this, &thrower = throwers_.emplace_back(&server)](const Result<T>&) {
      ++thrower.calls;
      ++weather_.throws;
      throw std::runtime_error("a fault");
    };
  }

  // Among the players' own work go a read of the match, a commit to it, and a task of the store's.
  void throw_from_callbacks(const Table& table) {
    World& server = any_server();
    Matches& matches = server.app->matches;
    // A match that is at hand is given at once, and the throw then comes back to its caller.
    contain([&] { matches.open_current(table.id(), throwing_callback<MatchPtr>(server)); });
    matches.change(table.id(), Person(), begin_transition, throwing_callback<api::MatchInfo>(server));
    server.app->club_context.store.read<void>([](ClubTables&) { return Result<>(); }, throwing_callback<void>(server));
  }

  void restart(World& server) {
    ++weather_.restarts;
    for (Thrower& thrower : throwers_) thrower.lost_in_crash |= thrower.server == &server;
    server.crash_and_restart();
  }

  void hang_up_closed() {
    for (Witness& witness : witnesses_) {
      if (witness.client && !witness.client->pipe->farewell().empty()) hang_up(witness);
    }
  }

  Fault next_fault() {
    const int roll = chance_.roll(16);
    weather_.failed_commits += roll == 1 ? 1 : 0;
    weather_.lost_answers += roll == 2 ? 1 : 0;
    return roll > 2 ? Fault::none : (roll == 1 ? Fault::commit_fails : Fault::answer_lost);
  }

  World& any_server() { return *world_.site->servers[chance_.below(world_.site->servers.size())]; }

  void happen(Witness& witness) {
    hang_up_closed();
    if (chance_.roll(10) == 1) throw_from_callbacks(*witness.table);
    const int roll = chance_.roll(40);
    if (!witness.client) {
      connect(witness);
    } else if (roll == 1) {
      restart(any_server());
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
      witness.connect(any_server());
    } catch (const std::runtime_error& error) {
      if (!std::string_view(error.what()).starts_with("unavailable") && !closed_by_throw(error)) throw;
    }
  }

  // What was on its way either arrives or is lost with the socket.
  void hang_up(Witness& witness) {
    if (!witness.client) return;
    if (!witness.client->pipe->farewell().empty() && chance_.roll(2) == 1) witness.client->read_to_close();
    witness.take_note();
    witness.client.reset();
  }

  void give_order(Witness& witness) {
    if (!witness.client) return;
    std::vector<api::Order> orders;
    try {
      orders = witness.client->sync().suggest();
    } catch (const std::runtime_error& error) {
      if (!closed_by_throw(error)) throw;
    }
    witness.take_note();
    if (!orders.empty()) witness.client->send(witness.write_order(orders[chance_.below(orders.size())]));
  }

  void check_against_record(const Table& table) {
    const api::Record record = verified_record(world_, table);
    for (Witness& witness : witnesses_) {
      if (witness.table != &table) continue;
      witness.client->sync();
      witness.take_note();
      witness.check_against(record);
      weather_.accepted += static_cast<int>(witness.accepted.size());
    }
  }

  World& world_;
  SeededDice chance_;
  Weather& weather_;
  std::array<Table, 2> tables_;
  std::vector<Witness> witnesses_;
  std::deque<Thrower> throwers_;
};

void blow_storms(int servers) {
  const int first = number_from_environment("BIVOUAC_SEED", 1);
  const int seeds = number_from_environment("BIVOUAC_SEEDS", std::getenv("BIVOUAC_SEED") == nullptr ? 12 : 1);
  Weather weather;
  for (int seed = first; seed < first + seeds && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(fmt::format("BIVOUAC_SEED={}", seed));
    const auto site = std::make_shared<Site>(servers > 1);
    std::deque<World> worlds;
    while (std::ssize(worlds) < servers)
      worlds.emplace_back(ServeSettings{.no_rate_limit = true, .dice_seed = seed}, site);
    EXPECT_NO_THROW(Storm(worlds.front(), seed, weather).blow());
  }
  fmt::print(
      "{} seeds: {} orders accepted, {} sent again, {} failed commits, {} lost answers, {} throws, {} restarts\n",
      seeds, weather.accepted, weather.repeats, weather.failed_commits, weather.lost_answers, weather.throws,
      weather.restarts);
  EXPECT_GT(std::min({weather.accepted, weather.repeats, weather.failed_commits, weather.lost_answers, weather.throws}),
            0);
}

TEST(Storm, NothingToldIsEverLostRepeatedOrChanged) { blow_storms(1); }

TEST(Storm, NorIsItAmongThreeServersThatLoseHints) { blow_storms(3); }

}  // namespace
}  // namespace bivouac::test
