#pragma once

#include <map>
#include <string>
#include <vector>

#include "bivouac/v1/clubs.pb.h"
#include "tests/rig/accounts.hpp"

namespace bivouac::test {

// A club whose owner is Olive and whose umpire is Uma, with these members besides. All have accounts.
class TestClub {
 public:
  // `settings` is more of the founding request's JSON, such as `"private": true`.
  explicit TestClub(Host& host, const std::vector<std::string>& members = {"Ann", "Bob"},
                    const std::string& settings = "")
      : TestClub(Arrival::fresh, host, members, settings) {}

  TestClub(Arrival arrival, Host& host, const std::vector<std::string>& members = {"Ann", "Bob"},
           const std::string& settings = "")
      : owner(account(host, "Olive", token_on_arrival(host, arrival))), host_(host), arrival_(arrival) {
    tokens["Olive"] = owner;
    const std::string request = R"({"name": "The Mess")" + (settings.empty() ? "" : ", " + settings) + "}";
    id = host.post("/clubs", request, owner).as<api::ClubInfo>().id();
    invite = host.post(route("/invites"), "{}", owner).as<api::ClubInvite>().invite();
    umpire = add("Uma");
    std::ignore = act("promote", "Uma").as<api::ClubMembers>();
    for (const std::string& name : members) add(name);
  }

  [[nodiscard]] std::string route(const std::string& rest = "") const { return "/clubs/" + id + rest; }
  // A member's token.
  const std::string& operator[](const std::string& name) const { return tokens.at(name); }

  // Signs up a new member, and gives the token.
  std::string add(const std::string& name) {
    tokens[name] = account(host_, name, token_on_arrival(host_, arrival_));
    std::ignore = join(tokens[name]).as<api::ClubInfo>();
    return tokens[name];
  }

  Answer join(const std::string& token) {
    return host_.post(route("/members"), R"({"invite": ")" + invite + R"("})", token);
  }

  // Such as "promote", "mute", "remove" or "ban"; by the owner unless another token is given.
  Answer act(const std::string& what, const std::string& name, const std::string& token = "") {
    return host_.post(route("/acts"), R"({"act": ")" + what + R"(", "name": ")" + name + R"("})",
                      token.empty() ? owner : token);
  }

  // A match in the club, with its seats still open. `settings` is more of the request's JSON.
  Table create(const std::string& scenario, const std::string& creator, const std::string& settings = "") {
    const std::string request = R"({"scenario": ")" + scenario + R"(", "club": ")" + id + R"(")" +
                                (settings.empty() ? "" : ", " + settings) + "}";
    return {host_.post("/matches", request, tokens.at(creator)).as<api::MatchInfo>(), {tokens.at(creator)}};
  }

  // The same with a member in each seat. The first is its creator.
  Table start(const std::string& scenario, const std::vector<std::string>& players = {"Ann", "Bob"},
              const std::string& settings = "") {
    Table table = create(scenario, players.front(), settings);
    table.tokens.clear();
    for (const std::string& name : players) {
      std::ignore = host_.sit(table, static_cast<int>(table.tokens.size()), tokens.at(name)).as<api::MatchInfo>();
      table.tokens.push_back(tokens.at(name));
    }
    return table;
  }

  std::string id;
  std::string owner;   // a token
  std::string umpire;  // a token
  std::string invite;  // with no limit
  std::map<std::string, std::string> tokens;

 private:
  Host& host_;
  Arrival arrival_;
};

}  // namespace bivouac::test
