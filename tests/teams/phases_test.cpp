// Orders, readiness, undo and questions in a team.
#include <fmt/format.h>

#include <ranges>

#include "server/match/reports/record.hpp"
#include "tests/teams/sitting.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

std::string preview_verdict(Client& client, const api::Order& draft) {
  api::ClientFrame frame;
  *frame.mutable_preview()->mutable_order() = draft;
  client.send(frame);
  const api::ServerFrame answer = client.answer();
  return answer.has_preview() ? "accepted" : answer.refused().rule();
}

api::ServerFrame offers_of(Client& client, std::uint32_t unit) {
  return client.ask(fmt::format(R"({{"offers": {{"unit": {}}}}})", unit));
}

class HexTeam : public testing::Test {
 protected:
  HexTeam() { game.skip_to(first_captain, hex::v1::PHASE_LINE); }
  hex::v1::Phase phase() { return game.players[first_captain].sync().view.hex().turn().phase(); }

  World world{{.no_rate_limit = true, .dice_seed = 1, .bot_pace_ms = 0}};
  Sitting game{world, "tippecanoe"};
};

TEST_F(HexTeam, T2_ASeatOrdersOnlyItsOwnUnits) {
  for (const auto& [owner, other] : {std::pair(first_captain, first_mate), std::pair(first_mate, first_captain)}) {
    const api::Order move = game.some_move(owner);
    const std::uint32_t unit = move.hex().move().unit();
    EXPECT_EQ(preview_verdict(game.players[other], move), "T2");
    EXPECT_EQ(game.order(other, move), "T2");
    const auto withheld = offers_of(game.players[other], unit).offers().offers().hex();
    EXPECT_TRUE(withheld.moves().empty());
    EXPECT_EQ(withheld.no_move().rule(), "T2");
    EXPECT_FALSE(offers_of(game.players[owner], unit).offers().offers().hex().moves().empty());
    EXPECT_EQ(game.order(owner, move), "accepted");
  }
  const std::string for_the_side = R"({"hex": {"setStandingOrder": {"evasion": "EVASION_NEVER"}}})";
  EXPECT_EQ(game.order(second_mate, for_the_side), "T2");
  EXPECT_EQ(game.order(second_captain, for_the_side), "accepted");
}

TEST_F(HexTeam, T3_ThePhaseEndsWhenAllAreReady) {
  EXPECT_THAT(game.awaited(first_mate), ElementsAre("first-nations", "first-nations_2"));
  EXPECT_EQ(game.order(first_captain, say_ready), "accepted");
  EXPECT_EQ(game.order(first_captain, say_ready), "accepted");
  EXPECT_THAT(game.awaited(first_mate), ElementsAre("first-nations_2"));
  EXPECT_TRUE(game.players[first_captain].suggest().empty());
  EXPECT_EQ(phase(), hex::v1::PHASE_LINE);
  EXPECT_EQ(game.order(second_mate, say_ready), "H4");
  EXPECT_EQ(game.order(second_mate, say_not_ready), "T3");

  world.crash_and_restart();
  game.players = seat_all(world, game.table);
  EXPECT_THAT(game.awaited(first_captain), ElementsAre("first-nations_2"));
  EXPECT_EQ(game.order(first_mate, say_ready), "accepted");
  EXPECT_NE(phase(), hex::v1::PHASE_LINE);
}

TEST_F(HexTeam, T3_ReadinessIsTakenBackByWordByUndoOrByAnOrder) {
  const api::Order move = game.some_move(first_mate);
  for (const api::Order& change_of_mind :
       {from_json<api::Order>(say_not_ready), from_json<api::Order>(take_back), move}) {
    game.order(first_mate, say_ready);
    EXPECT_EQ(game.awaited(first_captain).size(), 1);
    EXPECT_EQ(preview_verdict(game.players[first_mate], change_of_mind), "accepted");
    EXPECT_EQ(game.order(first_mate, change_of_mind), "accepted");
    EXPECT_EQ(game.awaited(first_captain).size(), 2);
  }
}

TEST_F(HexTeam, ATeammatesOrderMakesNoneStaleUnlessItEndsThePhase) {
  Client& mate = game.players[first_mate];
  const api::Order move = game.some_move(first_mate);
  std::uint32_t seen = mate.seq();
  game.order(first_captain, say_ready);
  EXPECT_EQ(mate.submit(move, "", seen), "accepted");
  seen = mate.seq();
  game.order(first_captain, end_for_all);
  EXPECT_EQ(mate.submit(from_json<api::Order>(say_ready), "", seen), "stale");
}

TEST_F(HexTeam, T3_TheTurnEndsWhenAllHaveEndedIt) {
  const std::string end_turn = R"({"hex": {"endTurn": {}}})";
  game.order(first_mate, end_turn);
  game.order(first_captain, say_ready);
  EXPECT_NE(phase(), hex::v1::PHASE_LINE);
  EXPECT_THAT(game.awaited(first_mate), ElementsAre("first-nations"));
  game.order(first_captain, end_turn);
  EXPECT_THAT(game.awaited(first_mate), ElementsAre());
  game.skip_to(first_captain, hex::v1::PHASE_LINE);
  EXPECT_EQ(game.awaited(first_mate).size(), 2);
}

TEST_F(HexTeam, T5_UndoTakesBackOnlyTheSeatsOwnStep) {
  const api::View start = game.players[first_mate].sync().view;
  game.order(first_mate, game.some_move(first_mate));
  EXPECT_EQ(game.players[first_captain].sync().updates.back().undo_seat(), "first-nations_2");
  EXPECT_EQ(game.players[second_captain].sync().updates.back().undo_seat(), "");
  EXPECT_EQ(game.order(first_captain, take_back), "T5");
  game.order(first_captain, game.some_move(first_captain));
  EXPECT_EQ(preview_verdict(game.players[first_mate], from_json<api::Order>(take_back)), "T5");
  EXPECT_EQ(game.order(first_mate, take_back), "T5");
  EXPECT_EQ(game.order(first_captain, take_back), "accepted");
  EXPECT_EQ(game.order(first_captain, take_back), "T5");
  EXPECT_EQ(game.order(first_mate, take_back), "accepted");
  EXPECT_THAT(game.players[first_mate].view, SameAs(start));
}

TEST_F(HexTeam, T5_UndoingTheEndOfAPhaseLeavesTheOthersReady) {
  game.order(first_captain, say_ready);
  game.order(first_mate, say_ready);
  EXPECT_EQ(game.order(first_captain, take_back), "T5");
  EXPECT_EQ(game.order(first_mate, take_back), "accepted");
  EXPECT_EQ(phase(), hex::v1::PHASE_LINE);
  EXPECT_THAT(game.awaited(first_captain), ElementsAre("first-nations_2"));
}

TEST_F(HexTeam, T6_OnlyTheCaptainEndsAPhaseForAllOrResigns) {
  EXPECT_EQ(game.order(first_mate, end_for_all), "T6");
  EXPECT_EQ(preview_verdict(game.players[first_mate], from_json<api::Order>(give_up)), "T6");
  EXPECT_EQ(game.order(first_mate, give_up), "T6");
  EXPECT_EQ(game.order(first_captain, end_for_all), "accepted");
  EXPECT_NE(phase(), hex::v1::PHASE_LINE);
  EXPECT_EQ(game.order(second_captain, give_up), "accepted");
  EXPECT_EQ(fault_in_record(world, game.table), "");

  auto forged = world.get(game.table.route("/record")).as<api::Record>();
  forged.mutable_steps()->rbegin()->set_seat("american_2");
  EXPECT_FALSE(verify_record(forged, world.catalog));
}

TEST(HexQuestion, T2_ItGoesToTheUnitsOwnerAndIsAnsweredForThemInTime) {
  World world({.no_rate_limit = true, .dice_seed = 1});
  Sitting game(world, "tippecanoe");
  const std::string ask = R"({"hex": {"setStandingOrder": {"evasion": "EVASION_ASK"}}})";
  game.order(second_captain, ask);
  Client& captain = game.players[second_captain];
  const auto asked_of_mate = [&] {
    const auto& pending = captain.sync().view.hex().pending();
    return pending.has_question() && game.owner_of(1, pending.question().target()) == second_mate;
  };
  for (std::uint64_t seed = 1; !asked_of_mate(); ++seed) ASSERT_EQ(play_on(game.players, 1, seed), 1);

  EXPECT_THAT(game.awaited(second_captain), ElementsAre("american_2"));
  EXPECT_TRUE(captain.suggest().empty());
  EXPECT_EQ(game.order(second_captain, R"({"hex": {"answer": {}}})"), "T2");
  EXPECT_EQ(game.order(second_captain, say_not_ready), "T3");
  EXPECT_EQ(game.order(second_captain, end_for_all), "H32");
  world.pass(10min);
  EXPECT_FALSE(asked_of_mate());
  EXPECT_FALSE(game.awaited(first_captain).empty());
}

TEST(HexBotInATeam, MovesAtOnceAndHoldsItsFireUntilItsTeammateIsReady) {
  World world({.no_rate_limit = true, .dice_seed = 1, .bot_pace_ms = 0});
  Sitting game(world, "tippecanoe");
  Client& captain = game.players[first_captain];
  ASSERT_EQ(game.substitute(game.table.tokens[first_captain], first_mate, R"("bot": "regular")").verdict(), "ok");
  for (world.settle(); game.awaited(first_captain).size() < 2; world.settle()) {
    ASSERT_EQ(game.order(game.awaited(first_captain).empty() ? second_captain : first_captain, end_for_all),
              "accepted");
  }
  EXPECT_TRUE(std::ranges::any_of(captain.view.hex().tokens(), &hex::v1::Token::moved_in));
  EXPECT_FALSE(captain.view.hex().turn().movement_closed());

  // The wait costs the server nothing.
  game.players.clear();
  world.pass(10min);
  EXPECT_EQ(world.app->matches.count_loaded(), 0);

  game.players.push_back(Client::player(world, game.table, first_captain));
  const std::size_t seen = game.players[first_captain].updates.size();
  game.order(first_captain, say_ready);
  world.settle();
  const auto fires = [](const api::Update& update) {
    return std::ranges::any_of(update.changes().hex().tokens(), &hex::v1::Token::attacked);
  };
  EXPECT_TRUE(std::ranges::any_of(game.players[first_captain].sync().updates | std::views::drop(seen), fires));
}

class TabletopTeam : public testing::Test {
 protected:
  // The mate's first unit, an inch north of where it stands.
  api::Order mates_set_up() {
    api::Order order = game.players[first_mate].suggest().at(0);
    auto& placement = *order.mutable_tabletop()->mutable_set_up()->mutable_placements(0);
    placement.set_y(placement.y() + 10);
    return order;
  }
  int northing_of(std::uint32_t unit) {
    const auto& units = game.players[first_captain].sync().view.tabletop().units();
    return std::ranges::find(units, unit, &tabletop::v1::Unit::id)->footprint().y();
  }

  World world{{.no_rate_limit = true, .dice_seed = 1, .bot_pace_ms = 0}};
  Sitting game{world, "stoney-creek"};
};

TEST_F(TabletopTeam, T2_EachSeatSetsUpItsOwnPiecesInTheSharedView) {
  const api::Order set_up = mates_set_up();
  const auto& placement = set_up.tabletop().set_up().placements(0);
  EXPECT_EQ(game.order(first_captain, set_up), "T2");
  EXPECT_EQ(offers_of(game.players[first_captain], placement.id()).refused().rule(), "T2");
  EXPECT_EQ(game.order(first_mate, say_ready), "B2");
  EXPECT_EQ(game.order(first_mate, set_up), "accepted");
  EXPECT_EQ(northing_of(placement.id()), placement.y());
  EXPECT_THAT(game.awaited(first_captain), ElementsAre("british"));

  world.crash_and_restart();
  game.players = seat_all(world, game.table);
  api::Order previewed;
  *previewed.mutable_tabletop() = game.players[first_captain]
                                      .ask(fmt::format(R"({{"preview": {{"order": {}}}}})", accept_set_up))
                                      .preview()
                                      .preview()
                                      .tabletop()
                                      .order();
  EXPECT_FALSE(pieces_in(previewed).empty());
  EXPECT_EQ(game.order(first_captain, previewed), "accepted");
  EXPECT_THAT(game.players[second_captain].sync().updates.back().awaited(), ElementsAre("american"));
  EXPECT_EQ(northing_of(placement.id()), placement.y());
  EXPECT_EQ(game.order(first_mate, accept_set_up), "B2");
}

TEST_F(TabletopTeam, T3_AProvisionalSetUpPlacesPiecesAndLeavesTheSeatAwaited) {
  api::Order set_up = mates_set_up();
  set_up.mutable_tabletop()->mutable_set_up()->set_provisional(true);
  game.order(first_captain, accept_set_up);
  EXPECT_EQ(game.order(first_mate, set_up), "accepted");
  const auto& placement = set_up.tabletop().set_up().placements(0);
  EXPECT_EQ(northing_of(placement.id()), placement.y());
  EXPECT_THAT(game.awaited(first_captain), ElementsAre("british_2"));
}

TEST_F(TabletopTeam, T3_TheEnemyAndSpectatorsAreSentNotAByteOfWhoIsReady) {
  Client spectator = Client::spectator(world, game.table);
  Client& enemy = game.players[second_captain];
  const auto outside = [&] {
    return enemy.sync().bytes + spectator.sync().bytes + world.get(game.table.route()).body +
           world.get("/matches").body + world.get("/me/matches", game.table.tokens[second_captain]).body;
  };
  std::string before = outside();
  EXPECT_EQ(game.order(first_mate, mates_set_up()), "accepted");
  EXPECT_EQ(game.order(first_mate, say_not_ready), "accepted");
  EXPECT_EQ(outside(), before);

  game.skip_to(first_captain, tabletop::v1::PHASE_MOVE);
  before = outside();
  for (const char* word : {say_ready, take_back, say_ready}) EXPECT_EQ(game.order(first_mate, word), "accepted");
  world.pass(10s);
  EXPECT_EQ(outside(), before);
  EXPECT_EQ(Client::player(world, game.table, second_mate, 0).seq(), enemy.seq());
}

TEST_F(TabletopTeam, T3_OnlyItsOwnSidesListsShowThatASeatIsReady) {
  game.order(first_mate, accept_set_up);
  const auto shown_to = [&](int seat) {
    return world.get("/me/matches", game.table.tokens[seat]).as<api::MatchList>().matches(0).seats(first_mate).ready();
  };
  EXPECT_TRUE(shown_to(first_mate));
  EXPECT_TRUE(shown_to(first_captain));
  EXPECT_FALSE(shown_to(second_captain));
}

TEST(TeamClock, T3_ItRunsForTheSideWhoeverIsReady) {
  const auto enemy_is_told = [](bool captain_is_ready) {
    World world({.no_rate_limit = true, .dice_seed = 1, .bot_pace_ms = 0});
    Sitting game(world, "stoney-creek", R"("clock": {"bankSeconds": 600})");
    world.pass(10s);
    if (captain_is_ready) game.order(first_captain, accept_set_up);
    world.pass(10s);
    return Client::player(world, game.table, second_captain).sync().presence;
  };
  const api::Presence told = enemy_is_told(false);
  EXPECT_EQ(told.clocks_size(), 2);
  EXPECT_THAT(enemy_is_told(true), SameAs(told));
}

TEST(WithoutTeams, TheWordsOfATeamDoNoHarm) {
  for (const char* scenario : {"tippecanoe", "stoney-creek"}) {
    World world;
    const Table table = world.start(scenario);
    std::vector<Client> players = seat_all(world, table);
    play_on(players, 2);
    Client& player = *whose_turn(players);
    EXPECT_EQ(player.submit(say_not_ready), "illegal");
    EXPECT_EQ(player.refusal().rule(), "T3");
    EXPECT_EQ(preview_verdict(player, from_json<api::Order>(say_not_ready)), "T3");
    EXPECT_EQ(player.submit(end_for_all), "accepted");
  }
}

TEST(TabletopLateComer, T4_ASeatWithNothingToDoIsNotAwaited) {
  World world;
  const Table table =
      world.start("stoney-creek", R"("teams": [{"side": "american", "seats": [{}, {"commanders": ["Burn"]}]}])");
  std::vector<Client> players = seat_all(world, table);
  EXPECT_THAT(players[2].updates.back().awaited_seats(), ElementsAre("american"));
  EXPECT_EQ(players[2].submit(say_not_ready), "accepted");
  EXPECT_EQ(players[1].sync().submit(accept_set_up), "accepted");
  EXPECT_THAT(players[1].updates.back().awaited_seats(), ElementsAre("american_2"));
  EXPECT_EQ(players[2].sync().submit(players[2].suggest().at(0)), "accepted");
  EXPECT_THAT(players[2].updates.back().awaited(), ElementsAre("british"));
}

}  // namespace
}  // namespace bivouac::test
