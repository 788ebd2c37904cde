// A seat changes hands.
#include <fmt/format.h>

#include "server/match/seats/substitution.hpp"
#include "tests/teams/sitting.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr const char* to_a_bot = R"("bot": "random")";

class Substitutes : public testing::Test {
 protected:
  [[nodiscard]] const std::string& token(int seat) const { return game.table.tokens[seat]; }
  // Passes the seat to a new guest at its holder's wish, and gives the holder's token.
  std::string replace(int seat) {
    const std::string newcomer = world.guest("Sub");
    EXPECT_EQ(game.take(game.invite(seat, seat), newcomer).verdict(), "ok");
    return std::exchange(game.table.tokens[seat], newcomer);
  }

  World world;
  Sitting game{world, "stoney-creek"};
};

TEST_F(Substitutes, T7_OnlyTheHolderAndTheCaptainMayPassOnASeat) {
  EXPECT_EQ(game.substitute("", first_mate).verdict(), "401 unauthorized");
  for (const std::string& other : {world.guest(), token(second_captain), token(second_mate)}) {
    EXPECT_EQ(game.substitute(other, first_mate).verdict(), "403 forbidden");
  }
  EXPECT_EQ(game.substitute(token(first_mate), first_captain, to_a_bot).verdict(), "403 forbidden");
  EXPECT_EQ(game.substitute(token(first_mate), first_mate, R"("bot": "genius")").verdict(), "400 bad_request");
  EXPECT_THAT(world.post(game.table.route("/substitutions"), "{}", token(0)).message(), HasSubstr("british_2"));
  EXPECT_EQ(game.substitute(token(first_mate), first_mate).verdict(), "ok");
  EXPECT_EQ(game.substitute(token(first_captain), first_mate).verdict(), "ok");
  game.order(first_captain, give_up);
  EXPECT_EQ(game.substitute(token(first_captain), first_mate, to_a_bot).verdict(), "409 conflict");
}

TEST_F(Substitutes, T7_AnInviteIsShownToWhoAskedAndWorksOnce) {
  const std::string first = game.invite(second_captain, second_mate);
  const std::string second = game.invite(second_captain, second_mate);
  for (const int other : {first_captain, first_mate, second_mate}) {
    EXPECT_FALSE(game.players[other].sync().bytes.contains(second));
    EXPECT_FALSE(world.get(game.table.route(), token(other)).body.contains(second));
  }
  EXPECT_TRUE(game.players[second_mate].match.seats(second_mate).substitute_invited());
  EXPECT_EQ(game.order(second_mate, accept_set_up), "accepted");

  world.crash_and_restart();
  const std::string newcomer = world.guest("Sub");
  EXPECT_EQ(game.take(first, newcomer).verdict(), "403 forbidden");
  EXPECT_EQ(game.take(second, token(second_mate)).verdict(), "ok");
  EXPECT_EQ(game.take(second, newcomer).as<api::MatchInfo>().seats(second_mate).name(), "Sub");
  EXPECT_EQ(game.take(second, newcomer).as<api::MatchInfo>().seats(second_mate).handovers(), 1);
  EXPECT_EQ(game.take(second, token(second_mate)).verdict(), "409 conflict");

  const std::string withdrawn = game.invite(first_mate, first_mate);
  game.substitute(token(first_captain), first_mate, R"("cancel": true)");
  EXPECT_EQ(game.take(withdrawn, world.guest()).verdict(), "403 forbidden");
}

TEST_F(Substitutes, T7_TheOldHolderSeesNothingMoreOfTheSide) {
  const std::string for_the_mate = game.invite(first_captain, first_mate);
  const Table as_it_was = game.table;
  const std::string old_token = replace(first_captain);
  Client& old = game.players[first_captain];
  const std::size_t updates = old.updates.size();
  game.order(first_mate, accept_set_up);
  old.read_to_close();
  EXPECT_EQ(old.updates.size(), updates);

  EXPECT_THAT([&] { Client::player(world, as_it_was, first_captain, 0); },
              ThrowsMessage<std::runtime_error>(HasSubstr("forbidden")));
  EXPECT_TRUE(Client::spectator(world, as_it_was, old_token).view.tabletop().units().empty());
  EXPECT_EQ(world.sit(as_it_was, first_captain, old_token).verdict(), "403 forbidden");
  EXPECT_EQ(game.take(for_the_mate, old_token).verdict(), "403 forbidden");
  EXPECT_EQ(game.substitute(old_token, first_captain).verdict(), "403 forbidden");
  EXPECT_THAT(Client::player(world, game.table, first_captain).view, SameAs(game.players[first_mate].sync().view));
}

TEST_F(Substitutes, TheGameMovesToTheSubstitutesList) {
  const std::string old_token = replace(second_mate);
  EXPECT_EQ(world.get("/me/matches", old_token).as<api::MatchList>().matches_size(), 0);
  EXPECT_EQ(world.get("/me/matches", token(second_mate)).as<api::MatchList>().matches_size(), 1);
}

TEST_F(Substitutes, T8_NobodyWhoHasSeenTheOtherSideTakesOver) {
  const std::string old_enemy = replace(second_mate);
  const std::string old_friend = replace(first_mate);
  const std::string invite = game.invite(first_captain, first_mate);
  EXPECT_EQ(game.take(invite, token(second_captain)).verdict(), "403 forbidden");
  EXPECT_EQ(game.take(invite, old_enemy).verdict(), "403 forbidden");
  EXPECT_EQ(game.take(invite, old_friend).verdict(), "ok");
}

TEST_F(Substitutes, ASubstituteMayUseTheOldHoldersRequestIds) {
  EXPECT_EQ(game.players[first_mate].submit(from_json<api::Order>(accept_set_up), "1"), "accepted");
  replace(first_mate);
  Client newcomer = Client::player(world, game.table, first_mate);
  EXPECT_EQ(newcomer.submit(from_json<api::Order>(say_not_ready), "1"), "accepted");
  EXPECT_TRUE(newcomer.awaited());
}

TEST_F(Substitutes, T6_WhenABotTakesTheFirstSeatTheNextPersonIsCaptain) {
  const auto match = game.substitute(token(first_captain), first_captain, to_a_bot).as<api::MatchInfo>();
  EXPECT_FALSE(match.seats(first_captain).captain());
  EXPECT_TRUE(match.seats(first_mate).captain());
  world.pass(1s);
  EXPECT_THAT(game.awaited(first_mate), testing::ElementsAre("british_2"));
  EXPECT_EQ(game.order(first_mate, end_for_all), "accepted");

  EXPECT_EQ(game.take(game.invite(first_mate, first_captain), world.guest()).verdict(), "ok");
  EXPECT_EQ(game.order(first_mate, give_up), "T6");
  game.order(second_captain, give_up);
  EXPECT_EQ(fault_in_record(world, game.table), "");
}

TEST_F(Substitutes, ASeatChangesHandsOnlySoOften) {
  for (std::uint32_t handover = 0; handover < max_handovers; ++handover) {
    const char* level = handover % 2 == 0 ? R"("bot": "recruit")" : to_a_bot;
    ASSERT_EQ(game.substitute(token(first_captain), first_mate, level).verdict(), "ok");
  }
  EXPECT_EQ(game.substitute(token(first_captain), first_mate).verdict(), "409 conflict");
  EXPECT_EQ(game.substitute(token(first_captain), first_mate, R"("bot": "regular")").verdict(), "409 conflict");
}

TEST(SubstitutesWithoutTeams, ABotFinishesTheGameOfWhoeverLeavesIt) {
  World world({.no_rate_limit = true, .dice_seed = 1, .bot_pace_ms = 0});
  const Table table = world.start_against("tippecanoe", "random");
  const std::string request = R"({"seat": "first-nations", "bot": "random"})";
  EXPECT_EQ(world.post(table.route("/substitutions"), request, table.tokens[0]).verdict(), "ok");
  world.crash_and_restart();
  world.pass(1min);
  EXPECT_EQ(fault_in_record(world, table), "");
}

TEST(SubstitutesOnTwoServers, T7_TheOldHolderLosesTheSeatEvenWhereNoHintComes) {
  for (const bool loses_hints : {false, true}) {
    const auto site = std::make_shared<Site>();
    World one({.no_rate_limit = true}, site);
    World other({.no_rate_limit = true}, site);
    Sitting game(one, "stoney-creek");
    const std::string invite = game.invite(first_captain, first_mate);
    Client& old = game.players[first_mate].sync();
    const std::size_t updates = old.updates.size();
    site->loses_hints = [loses_hints] { return loses_hints; };

    const std::string request = fmt::format(R"({{"invite": "{}"}})", invite);
    ASSERT_EQ(other.post(game.table.route("/seats"), request, other.guest()).verdict(), "ok");
    EXPECT_EQ(game.order(first_captain, accept_set_up), "accepted");
    old.read_to_close();
    EXPECT_EQ(old.updates.size(), updates);
  }
}

TEST(SubstitutesRate, SixtyCallsAnHour) {
  World world({.bot_pace_ms = 0});
  Sitting game(world, "stoney-creek");
  for (int call = 0; call < 60; ++call) ASSERT_EQ(game.substitute(game.table.tokens[0], 0).verdict(), "ok");
  EXPECT_EQ(game.substitute(game.table.tokens[0], 0).verdict(), "429 rate_limited");
}

TEST(SubstitutesDice, T7_TheKeyStaysWhenSeatsChangeHands) {
  World world;
  Sitting game(world, "tippecanoe");
  play_on(game.players, 10);
  const std::string newcomer = world.guest();
  EXPECT_EQ(game.take(game.invite(first_mate, first_mate), newcomer).as<api::MatchInfo>().seats(first_mate).nonce(),
            "nonce 2");
  game.table.tokens[first_mate] = newcomer;
  world.crash_and_restart();
  game.players = seat_all(world, game.table);
  play_on(game.players, 60);
  game.order(first_captain, give_up);
  EXPECT_EQ(fault_in_record(world, game.table), "");
}

TEST(SubstitutesInABroadcast, T8_OnlyATeammateTakesOverAndTheOldHolderGetsNoTruth) {
  World world;
  Sitting game(world, "stoney-creek", R"("broadcast": {})");
  const std::string invite = game.invite(first_mate, first_mate);
  EXPECT_EQ(game.take(invite, world.guest()).verdict(), "403 forbidden");
  EXPECT_EQ(game.take(invite, game.table.tokens[first_captain]).verdict(), "ok");
  EXPECT_TRUE(Client::spectator(world, game.table, game.table.tokens[first_mate]).view.tabletop().units().empty());
}

TEST(SubstitutesInPrivate, TheInviteOpensTheMatchToItsBearerAndClosesItToTheOldHolder) {
  World world;
  Sitting game(world, "stoney-creek", R"("private": true)");
  const std::string body = fmt::format(R"({{"invite": "{}"}})", game.invite(second_mate, second_mate));
  EXPECT_EQ(world.post(game.table.route("/invitation"), body).as<api::Invitation>().seat(), "american_2");
  EXPECT_EQ(world.post(game.table.route("/seats"), body, world.guest()).verdict(), "ok");
  EXPECT_EQ(world.post(game.table.route("/invitation"), body).verdict(), "403 forbidden");
  EXPECT_EQ(world.get(game.table.route(), game.table.tokens[second_mate]).verdict(), "403 forbidden");
}

}  // namespace
}  // namespace bivouac::test
