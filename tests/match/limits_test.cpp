// Both sides of each rate and count. Time stands still unless a test lets it pass.
#include <fmt/format.h>

#include "server/net/requests/decode.hpp"
#include "tests/rig/accounts.hpp"
#include "tests/rig/client.hpp"
#include "tests/rig/world.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;

const std::string small_match = R"({"scenario": "picket-line"})";

class Limits : public testing::Test {
 protected:
  // `attempt` gives "ok" or the refusal's code, with or without a status before it.
  void expect_rate(const Rate& rate, const std::function<std::string()>& attempt, int already = 0) {
    for (int count = already; count < rate.burst; ++count) ASSERT_EQ(attempt(), "ok") << rate.what << " " << count;
    EXPECT_THAT(attempt(), testing::EndsWith("rate_limited")) << rate.what;
    world.pass(rate.refill);
    EXPECT_EQ(attempt(), "ok") << rate.what;
  }

  static std::string verdict_of(const api::ServerFrame& frame) {
    return frame.has_refused() ? frame.refused().code() : "ok";
  }

  // A fresh guest for every few calls, so that only the address's limit is met.
  const std::string& some_guest() {
    if (calls_++ % 10 == 0) token_ = world.guest();
    return token_;
  }

  // The match is made from another address and by another user, so that only bots are counted.
  std::string seat_a_bot(const std::string& token) {
    const std::string own = std::exchange(world.peer, fmt::format("198.51.100.{}", ++elsewhere_ % 250));
    const Table table = world.create("picket-line");
    world.peer = own;
    return world.sit(table, 1, token, R"("bot": "random")").verdict();
  }

  static std::string credentials(const std::string& name) {
    return fmt::format(R"({{"name": "{}", "password": "{}"}})", name, usual_password);
  }

  // Each call gives another of one account's tokens, and moves to another address.
  std::function<std::string()> roaming_account() {
    const std::string first = account(world, "Roamer");
    const std::vector tokens{first, world.post("/accounts/log-in", credentials("Roamer")).as<api::Session>().token(),
                             world.post("/me/tokens", R"({"name": "A script"})", first).as<api::Session>().token()};
    return [this, tokens] {
      world.peer = fmt::format("203.0.113.{}", ++calls_);
      return tokens[calls_ % tokens.size()];
    };
  }

  World world{{.trusted_proxies = {"10.0.0.0/8"}}};

 private:
  int calls_ = 0;
  int elsewhere_ = 0;
  std::string token_;
};

TEST_F(Limits, Requests) {
  expect_rate(limit::requests_of_address, [&] { return world.get("/me").verdict(); });
  EXPECT_EQ(world.http("GET", "/healthz", {}, "").status, 200);
}

TEST_F(Limits, Guests) {
  expect_rate(limit::guests_of_address, [&] { return world.post("/guests", R"({"name": "Ann"})").verdict(); });
}

TEST_F(Limits, MatchesOfAUser) {
  const std::string token = world.guest();
  expect_rate(limit::matches_of_user, [&] { return world.post("/matches", small_match, token).verdict(); });
  EXPECT_EQ(world.post("/matches", small_match, world.guest()).verdict(), "ok");
}

TEST_F(Limits, MatchesOfAnAddress) {
  expect_rate(limit::matches_of_address, [&] { return world.post("/matches", small_match, some_guest()).verdict(); });
}

TEST_F(Limits, BotsOfAUser) {
  const std::string token = world.guest();
  expect_rate(limit::bots_of_user, [&] { return seat_a_bot(token); });
}

TEST_F(Limits, BotsOfAnAddress) {
  expect_rate(limit::bots_of_address, [&] { return seat_a_bot(some_guest()); });
}

TEST_F(Limits, MatchesOfAnAccountOverAllItsTokensAndAddresses) {
  const auto token = roaming_account();
  expect_rate(limit::matches_of_user, [&] { return world.post("/matches", small_match, token()).verdict(); });
}

TEST_F(Limits, BotsOfAnAccountOverAllItsTokensAndAddresses) {
  const auto token = roaming_account();
  expect_rate(limit::bots_of_user, [&] { return seat_a_bot(token()); });
}

TEST_F(Limits, SocketsOfAnAccountOverAllItsTokensAndAddresses) {
  const Table table = world.start("picket-line");
  const auto token = roaming_account();
  const auto watch = [&] { return Client::spectator(world, table, token()); };
  std::vector<Client> held;
  while (std::ssize(held) < limit::sockets_of_user.most) held.push_back(watch());
  EXPECT_THAT(watch, testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("rate_limited")));
}

TEST_F(Limits, SignUps) {
  int count = 0;
  expect_rate(limit::sign_ups_of_address,
              [&] { return world.post("/accounts", credentials(std::to_string(++count))).verdict(); });
}

TEST_F(Limits, PasswordsOfAnAddress) {
  account(world, "Ann");
  expect_rate(limit::passwords_of_address,
              [&] { return world.post("/accounts/log-in", credentials("Ann")).verdict(); });
}

TEST_F(Limits, RecoveryMails) {
  world.settings.notices.smtp_url = "smtp://mail.invalid";
  world.crash_and_restart();
  expect_rate(limit::recoveries_of_address,
              [&] { return world.post("/accounts/recovery", R"({"nameOrMail": "Ann"})").verdict(); });
}

TEST_F(Limits, ChangesToAnAccount) {
  const std::string token = account(world, "Ann");
  expect_rate(limit::account_changes_of_user, [&] { return world.post("/me", R"({"name": "Bo"})", token).verdict(); });
}

TEST_F(Limits, Exports) {
  const std::string token = world.guest();
  expect_rate(limit::exports_of_user, [&] { return world.get("/me/export", token).verdict(); });
}

TEST_F(Limits, ARematchAgainstABotIsABotGameToo) {
  const Table table = world.start_against("picket-line", "random");
  Client::player(world, table, 0).submit(R"({"resign": {}})");
  expect_rate(
      limit::bots_of_user, [&] { return world.post(table.route("/rematch"), "", table.tokens[0]).verdict(); }, 1);
}

TEST_F(Limits, Records) {
  const Table table = world.create("picket-line");
  world.call("DELETE", table.route(), "", table.tokens[0]);
  expect_rate(limit::records_of_address, [&] { return world.get(table.route("/record")).verdict(); });
}

TEST_F(Limits, Joins) {
  const std::string join = fmt::format(R"({{"join": {{"match": "{}"}}}})", world.create("picket-line").id());
  expect_rate(limit::joins_of_address, [&] { return verdict_of(Client(world).ask(join)); });
}

TEST_F(Limits, FramesAndSoPreviews) {
  Client client(world);
  expect_rate(limit::frames_of_socket, [&] { return verdict_of(client.ask(R"({"ping": {}})")); });
}

TEST_F(Limits, Orders) {
  Client ann = Client::player(world, world.start("picket-line"), 0);
  const auto order = from_json<api::Order>(R"({"hex": {"setStandingOrder": {"evasion": "EVASION_NEVER"}}})");
  expect_rate(limit::orders_of_user, [&] {
    const std::string answer = ann.submit(order, "the same each time");
    return answer == "accepted" ? "ok" : answer;
  });
}

TEST_F(Limits, Chat) {
  Client ann = Client::player(world, world.start("picket-line"), 0);
  expect_rate(limit::chat_of_user, [&] {
    const std::size_t lines = ann.chat.size();
    ann.send(R"({"chat": {"text": "Hello"}})");
    return ann.sync().chat.size() > lines ? "ok" : ann.refusal().code();
  });
}

TEST_F(Limits, Hints) {
  Client ann = Client::player(world, world.start_against("picket-line", "random"), 0);
  expect_rate(limit::hints_of_user, [&] { return verdict_of(ann.ask(R"({"hint": {}})")); });
}

TEST_F(Limits, FirePlans) {
  Client ann = Client::player(world, world.start("picket-line"), 0);
  expect_rate(limit::fire_plans_of_user, [&] { return verdict_of(ann.ask(R"({"firePlan": {}})")); });
}

TEST_F(Limits, TheChoicesOfAFirePlan) {
  Client ann = Client::player(world, world.start("picket-line"), 0);
  const auto verdict_on = [&](std::size_t count, std::size_t units) {
    api::ClientFrame frame;
    for (std::size_t index = 0; index < count; ++index) {
      frame.mutable_fire_plan()->add_choices()->set_unit(static_cast<std::uint32_t>(index % units));
    }
    ann.send(frame);
    return verdict_of(ann.answer());
  };
  EXPECT_EQ(verdict_on(piece_id_limit, piece_id_limit), "ok");
  EXPECT_EQ(verdict_on(piece_id_limit + 1, piece_id_limit + 1), "too_large");
  EXPECT_EQ(verdict_on(2, 1), "bad_request");
}

TEST_F(Limits, ConnectionsOfAnAddress) {
  std::vector<std::shared_ptr<void>> held;
  while (std::ssize(held) < limit::connections_of_address.most)
    held.push_back(world.app->router.admit("2001:db8::1").value());
  EXPECT_EQ(world.app->router.admit("2001:db8::2").error().status, 429) << "one subscriber has the whole /64";
  EXPECT_TRUE(world.app->router.admit("2001:db8:0:1::1"));
  held.pop_back();
  EXPECT_TRUE(world.app->router.admit("2001:db8::1"));
}

TEST_F(Limits, SocketsOfAnAddressBehindAProxy) {
  world.peer = "10.0.0.1";
  std::vector<std::unique_ptr<Pipe>> held;
  while (std::ssize(held) < limit::connections_of_address.most)
    held.push_back(world.connect({{"X-Forwarded-For", "203.0.113.1"}}));
  EXPECT_ANY_THROW(world.connect({{"X-Forwarded-For", "203.0.113.1"}}));
  EXPECT_NO_THROW(world.connect({{"X-Forwarded-For", "203.0.113.2"}}));
}

TEST_F(Limits, SocketsOfAUser) {
  const Table table = world.start("picket-line");
  std::vector<Client> held;
  while (std::ssize(held) < limit::sockets_of_user.most) held.push_back(Client::player(world, table, 0));
  EXPECT_THAT([&] { Client::player(world, table, 0); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("rate_limited")));
  held.pop_back();
  EXPECT_NO_THROW(Client::player(world, table, 0));
}

TEST_F(Limits, AClientThatTakesTheLoopsTimeIsRefusedWhileAnotherPlaysOn) {
  auto players = seat_all(world, world.start("picket-line"));
  Client greedy(world);
  world.cost_of_a_frame = 100ms;
  for (int frame = 0; frame < 6; ++frame) ASSERT_EQ(verdict_of(greedy.ask(R"({"ping": {}})")), "ok");
  world.cost_of_a_frame = {};
  EXPECT_EQ(verdict_of(greedy.ask(R"({"ping": {}})")), "rate_limited");
  EXPECT_EQ(play_on(players, 3), 3);
  world.pass(1s);
  EXPECT_EQ(verdict_of(greedy.ask(R"({"ping": {}})")), "ok");
}

TEST_F(Limits, ManySocketsOfOneAddressShareItsTime) {
  world.cost_of_a_frame = 100ms;
  for (int socket = 0; socket < 21; ++socket) ASSERT_EQ(verdict_of(Client(world).ask(R"({"ping": {}})")), "ok");
  EXPECT_EQ(verdict_of(Client(world).ask(R"({"ping": {}})")), "rate_limited");
  EXPECT_EQ(world.get("/site").verdict(), "429 rate_limited");
  world.peer = "192.0.2.2";
  EXPECT_EQ(verdict_of(Client(world).ask(R"({"ping": {}})")), "ok");
}

TEST_F(Limits, CostlyRequestsCountAsFramesDo) {
  world.cost_of_a_frame = 100ms;
  for (int request = 0; request < 21; ++request) ASSERT_EQ(world.get("/site").verdict(), "ok");
  EXPECT_EQ(world.get("/site").verdict(), "429 rate_limited");
}

TEST_F(Limits, AForwardedAddressIsBelievedOnlyFromATrustedProxy) {
  const auto address = [&](const std::string& peer, const std::string& forwarded) {
    return visitor_of({.headers = {{"x-forwarded-for", forwarded}}, .peer = peer}, world.web).address;
  };
  EXPECT_EQ(address("192.0.2.1", "203.0.113.9"), "192.0.2.1");
  EXPECT_EQ(address("10.0.0.1", "203.0.113.9"), "203.0.113.9");
  EXPECT_EQ(address("10.0.0.1", "198.51.100.7, 203.0.113.9, 10.1.1.1"), "203.0.113.9");
  EXPECT_EQ(address("10.0.0.1", "nonsense"), "10.0.0.1");
}

TEST_F(Limits, NestingAndPaths) {
  const auto nested = [&](int depth) {
    const std::string lists = std::string(depth - 2, '[') + std::string(depth - 2, ']');
    return world.post("/matches", R"({"scenario": "picket-line", "options": {"x": )" + lists + "}}", world.guest());
  };
  EXPECT_THAT(nested(max_nesting).message(), testing::HasSubstr("no option"));
  EXPECT_EQ(nested(max_nesting + 1).verdict(), "413 too_large");
  EXPECT_EQ(world.http("GET", "/" + std::string(511, 'p'), {}, "").status, 200);
  EXPECT_EQ(world.http("GET", "/" + std::string(512, 'p'), {}, "").verdict(), "414 too_large");
}

TEST_F(Limits, AClubNightOfFiftyBehindOneAddressFits) {
  world.cost_of_a_frame = 200us;
  std::vector<std::shared_ptr<void>> connections;
  for (int person = 0; person < 50; ++person) {
    for (int connection = 0; connection < 10; ++connection)
      connections.push_back(world.app->router.admit(world.peer).value());
    for (int file = 0; file < 30; ++file) ASSERT_EQ(world.http("GET", "/assets/file.js", {}, "").status, 200);
    const std::string name = fmt::format("Member {}", person);
    account(world, name);
    ASSERT_EQ(world.post("/accounts/log-in", credentials(name)).verdict(), "ok");
  }
  std::vector<std::vector<Client>> games;
  std::vector<Table> tables(25);
  games.reserve(tables.size());
  for (Table& table : tables) games.push_back(seat_all(world, table = world.start("picket-line")));
  for (int second = 0; second < 4; ++second) {
    for (auto& players : games) ASSERT_EQ(play_on(players, 1), 1);
    world.pass(1s);
  }
  for (std::size_t game = 0; game < games.size(); ++game) {
    ASSERT_EQ(games[game][0].submit(R"({"resign": {}})"), "accepted");
    for (const std::string& token : tables[game].tokens) {
      EXPECT_EQ(world.get(tables[game].route("/record"), token).verdict(), "ok");
      EXPECT_EQ(world.post(tables[game].route("/rematch"), "", token).verdict(), "ok");
    }
  }
  EXPECT_EQ(world.app->limiter.refusals(), 0);
}

}  // namespace
}  // namespace bivouac::test
