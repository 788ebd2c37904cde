// Real servers on a real PostgreSQL, behind the real Caddy.
#include <fmt/format.h>

#include <atomic>
#include <csignal>
#include <future>
#include <thread>

#include "tests/rig/postgres.hpp"
#include "tests/rig/witness.hpp"
#include "tests/support/files.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::Not;

// With the shipped Caddyfile, over plain HTTP on loopback.
class Caddy final : public Remote {
 public:
  Caddy(const Server& one, const Server& other) {
    const std::string site = "http://127.0.0.1:" + free_port();
    url = parse_url(site).value();
    const std::string settings =
        scratch_.write("Caddyfile", fmt::format("{{\nadmin off\ndefault_bind 127.0.0.1\n}}\nimport {}\n",
                                                project_path("deploy/Caddyfile").string()));
    program_.emplace("/usr/bin/env",
                     Words{"HOME=" + scratch_.path(), "DOMAIN=" + site,
                           fmt::format("UPSTREAM=127.0.0.1:{} 127.0.0.1:{}", one.url.port, other.url.port),
                           project_path("scripts/counterpart.sh"), "caddy", "run", "--config", settings});
    wait_for([this] { return program_->errors().contains("serving initial") || !program_->running(); }, "Caddy");
    if (!program_->running()) throw std::runtime_error("Caddy did not start: " + program_->errors());
  }

 private:
  Scratch scratch_;
  std::optional<Program> program_;
};

// Two players and a spectator, who do as the browser does: join again, and send the same order until it is answered.
class Party {
 public:
  Party(Host& host, const char* scenario) : host_(host), table_(host.start(scenario)) {
    for (Witness& witness : witnesses_) witness.connect(host);
  }

  void play_to_the_end(const std::atomic<bool>& given_up) {
    while (!given_up &&
           !std::ranges::all_of(witnesses_, [](const Witness& each) { return each.latest.has_outcome(); })) {
      const int before = orders;
      for (Witness& witness : witnesses_) attend(witness);
      if (orders == before) std::this_thread::sleep_for(5ms);
    }
  }

  void check() {
    const api::Record record = verified_record(host_, table_);
    for (const Witness& witness : witnesses_) witness.check_against(record);
    EXPECT_EQ(std::ranges::count_if(record.steps(), [](const auto& step) { return !step.seat().empty(); }), orders);
  }

  std::atomic<int> orders = 0;
  std::atomic<int> most_orders = 0;
  std::atomic<int> sockets_lost = 0;
  std::atomic<int> unavailable = 0;

 private:
  void attend(Witness& witness) {
    try {
      if (!witness.client) witness.connect(host_);
      witness.client->sync();
      witness.take_note();
      if (witness.seat) give_order(witness, unanswered_.at(*witness.seat));
    } catch (const std::runtime_error& error) {
      if (std::string_view(error.what()).starts_with("update ")) ADD_FAILURE() << error.what();
      if (!witness.client) return;
      ++sockets_lost;
      witness.take_note();
      witness.client.reset();
    }
  }

  void give_order(Witness& witness, bool& unanswered) {
    if (!unanswered) {
      if (std::ranges::count(witness.latest.awaited_seats(), witness.viewer()) == 0 || orders >= most_orders) return;
      const auto choices = witness.client->suggest();
      witness.take_note();
      if (choices.empty()) return;
      witness.write_order(choices[SeededDice(orders).below(choices.size())]);
      unanswered = true;
    }
    witness.client->send(witness.sent.back());
    const api::ServerFrame answer = witness.client->answer();
    witness.take_note();
    unanswered = answer.refused().code() == "unavailable";
    unavailable += unanswered ? 1 : 0;
    orders += answer.has_accepted() ? 1 : 0;
    EXPECT_THAT(answer.refused().code(), testing::AnyOf("", "unavailable", "stale")) << answer.refused().message();
  }

  Host& host_;
  Table table_;
  std::array<Witness, 3> witnesses_{Witness{&table_, 0}, Witness{&table_, 1}, Witness{&table_}};
  std::array<bool, 2> unanswered_{};
};

TEST(RealServers, BothBattlesOutliveAKilledServerAndARestartOfPostgres) {
  PostgresCluster postgres;
  const Words flags{"--no-rate-limit", "--dice-seed", "1"};
  Server one(flags, postgres.url());
  const Server other(flags, postgres.url());
  Caddy caddy(one, other);
  std::array<Party, 2> parties{Party(caddy, "tippecanoe"), Party(caddy, "stoney-creek")};
  const auto wait_for_both = [&](const std::function<bool(const Party&)>& holds, const char* what) {
    wait_for([&] { return std::ranges::all_of(parties, holds); }, what);
  };
  // Each mishap comes with orders on their way, and long before either battle can end.
  const auto play_past = [&](int orders) {
    for (Party& party : parties) party.most_orders = orders + 15;
    wait_for_both([&](const Party& party) { return party.orders >= orders; }, "orders");
  };

  std::atomic<bool> given_up = false;
  std::vector<std::future<void>> games;
  games.reserve(parties.size());
  for (Party& party : parties)
    games.push_back(std::async(std::launch::async, [&] { party.play_to_the_end(given_up); }));
  EXPECT_NO_THROW({
    play_past(10);
    one.kill();
    wait_for_both([](const Party& party) { return party.sockets_lost > 0; }, "a lost socket");
    play_past(30);
    one.launch();
    play_past(50);
    postgres.crash();
    for (Party& party : parties) party.most_orders = 20'000;
    wait_for([&] { return parties[0].unavailable + parties[1].unavailable > 0; }, "a refusal");
    postgres.start();
    for (auto& game : games) wait_for([&] { return game.wait_for(0s) == std::future_status::ready; }, "the end");
  });
  given_up = true;
  games.clear();
  for (Party& party : parties) party.check();
  EXPECT_THAT(other.program->errors(), HasSubstr("the database is back"));
}

TEST(RealServers, WhatWasCommittedWhileOneWasCutOffIsReadWhenItListensAgain) {
  PostgresCluster postgres;
  Server one({}, postgres.url());
  Server other({}, postgres.url());
  const Table table = one.start("picket-line");
  Client blue = Client::player(one, table, 0);
  Client red = Client::player(other, table, 1);
  ASSERT_EQ(kill(other.program->pid(), SIGSTOP), 0);
  postgres.crash();
  postgres.start();
  wait_for([&] { return blue.submit(from_json<api::Order>(R"({"hex": {"endTurn": {}}})"), "once") == "accepted"; },
           "the order");
  ASSERT_EQ(kill(other.program->pid(), SIGCONT), 0);
  red.read_until([&] { return red.awaited(); });
  EXPECT_THAT(other.program->errors(), HasSubstr("the database is back"));
}

TEST(RealServers, NeverPrintTheDatabasesPassword) {
  const ScratchDatabase database;
  const auto with_password = [](std::string url, const std::string& password) {
    return url.insert(url.find('@'), ":" + password);
  };
  const Server server({}, with_password(database.url, "swordfish"));
  EXPECT_THAT(server.program->output(), HasSubstr("Games are kept in postgresql://127.0.0.1:"));
  EXPECT_THAT(server.program->output() + server.program->errors(), Not(HasSubstr("swordfish")));

  for (const auto& [url, cause] : {std::pair(with_password(database.url + "_missing", "swordfish"), "does not exist"),
                                   std::pair(with_password(database.url, "swordfish%"), "percent-encoded"),
                                   std::pair(with_password(database.url, "a@swordfish"), "percent-encoded"),
                                   std::pair(with_password(database.url, "swordfish/a"), "percent-encoded")}) {
    const Finished refused = run_bivouac({"serve", "--listen", "127.0.0.1:0", "--db", url});
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.errors, testing::AllOf(HasSubstr(cause), Not(HasSubstr("swordfish"))));
  }
}

}  // namespace
}  // namespace bivouac::test
