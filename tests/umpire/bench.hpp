// What the tests of pauses, holidays, draws and umpires share.
#pragma once

#include <string>
#include <vector>

#include "server/match/reports/record.hpp"
#include "tests/rig/client.hpp"
#include "tests/rig/clubs.hpp"
#include "tests/rig/world.hpp"

namespace bivouac::test {

using namespace std::chrono_literals;
using std::chrono::days;
using testing::ElementsAre;
using testing::HasSubstr;

inline const std::string a_minute = R"("clock": {"bankSeconds": 60, "incrementSeconds": 5})";
inline const std::string a_day = R"("clock": {"bankSeconds": 86400})";
inline const std::string ending_the_turn = R"({"hex": {"endTurn": {}}})";
inline const std::string resigning = R"({"resign": {}})";

// A match in a world of its own.
class AtTable : public testing::Test {
 protected:
  // Both give the answer's verdict.
  std::string post(const std::string& route, const std::string& json, const std::string& token) {
    return world.post(table.route(route), json, token).verdict();
  }
  std::string remove(const std::string& route, const std::string& token) {
    return world.call("DELETE", table.route(route), "", token).verdict();
  }
  // `action` is OFFER, ACCEPT, DECLINE or WITHDRAW.
  std::string bargain(const std::string& route, int seat, const std::string& action, const std::string& more = "") {
    return post(route, R"({"action": "OFFER_ACTION_)" + action + '"' + (more.empty() ? "" : ", " + more) + "}",
                table.tokens[seat]);
  }
  void agree_to_pause(const std::string& more = "") {
    ASSERT_EQ(bargain("/pause", 0, "OFFER", more), "ok");
    ASSERT_EQ(bargain("/pause", 1, "ACCEPT"), "ok");
  }

  api::MatchInfo info() { return world.get(table.route(), table.tokens[0]).as<api::MatchInfo>(); }
  api::Conduct conduct() { return info().conduct(); }
  std::string reason() { return info().outcome().reason(); }
  std::vector<std::string> log() {
    const api::Conduct told = conduct();
    std::vector<std::string> lines;
    for (const api::Act& act : told.log()) lines.push_back(act.text());
    return lines;
  }
  Millis left_to(int side) {
    return Millis(Client::spectator(world, table, table.tokens[0]).presence.clocks(side).remaining_ms());
  }
  std::string order(int seat, const std::string& json) { return Client::player(world, table, seat).submit(json); }
  bool record_verifies() {
    return verify_record(world.get(table.route("/record"), table.tokens[0]).as<api::Record>(), world.catalog)
        .has_value();
  }

  // The next commit goes through, and is reported as failed.
  void lose_next_answer() {
    world.settle();
    world.fault = [lost = false]() mutable { return std::exchange(lost, true) ? Fault::none : Fault::answer_lost; };
  }

  World world;
  Table table;
};

// Ann and Bob play, Cy is a member, Uma is an umpire and Olive the owner.
class InClub : public AtTable {
 protected:
  explicit InClub(const std::string& settings = "") : club(world, {"Ann", "Bob", "Cy"}, settings) {}

  std::string rule(const std::string& route, const std::string& json = "{}") { return post(route, json, club.umpire); }

  TestClub club;
};

// If it is not let in, its `refusal` says why.
inline Client ask_for_truth(Host& host, const Table& table, const std::string& token) {
  Client client(host);
  client.ask(R"({"join": {"match": ")" + table.id() + R"(", "token": ")" + token + R"(", "truth": true}})");
  client.sync();
  return client;
}

// At Stoney Creek: both sides take the historical set-up, and the British are to move.
inline void set_up(std::vector<Client>& players) {
  for (Client& player : players) ASSERT_EQ(player.sync().submit(player.suggest().front()), "accepted");
}

}  // namespace bivouac::test
