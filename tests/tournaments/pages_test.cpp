// The pages of clubs and tournaments, asked for by crowds and followed over the socket.
#include <fmt/format.h>

#include <set>

#include "tests/rig/follower.hpp"
#include "tests/tournaments/event.hpp"

namespace bivouac::test {
namespace {

using testing::HasSubstr;

// Requests that reach the server at one moment.
std::vector<HttpResponse> asked_at_once(World& world, const std::string& route,
                                        const std::vector<std::string>& tokens) {
  std::vector<HttpResponse> answers(tokens.size());
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    HttpRequest request{.method = "GET", .path = "/api/v1" + route, .peer = world.peer};
    if (!tokens[at].empty()) request.headers.add_received("authorization", "Bearer " + tokens[at]);
    world.app->router.answer(request, [&answers, at](const HttpResponse& answer) { answers[at] = answer; });
  }
  world.pass(3 * SharedPage::crowd_pause);
  return answers;
}

TEST(FollowedPages, EveryKindOfChangeReachesEveryReaderOnAnotherServer) {
  const auto site = std::make_shared<Site>();
  const ServeSettings settings{.no_rate_limit = true, .bot_pace_ms = 0};
  World here(settings, site);
  World there(settings, site);
  Event event(here, {"Ann", "Bob"});
  TestClub& club = event.club;
  const std::vector<std::string> paths{club.route(),           club.route("/members"),
                                       club.route("/invites"), club.route("/tournaments"),
                                       club.route("/board"),   club.route("/games?stage=running"),
                                       event.route(),          "/matches"};
  const std::string ann = club["Ann"];
  Follower player(there, paths, ann);
  Follower umpire(here, paths, club.umpire);
  const auto after = [&](const char* change, const Answer& answer) {
    SCOPED_TRACE(change);
    EXPECT_EQ(answer.verdict(), "ok");
    here.pass(Pages::push_pause);
    for (const std::string& path : paths) {
      EXPECT_EQ(player.json(path), there.get(path, ann).body) << path;
      EXPECT_EQ(umpire.json(path), here.get(path, club.umpire).body) << path;
    }
  };
  after("settings", here.post(club.route(), R"({"name": "The Guardroom"})", club.owner));
  const Answer invite = here.post(club.route("/invites"), "{}", club.owner);
  after("an invite", invite);
  after("its end", here.call("DELETE", club.route("/invites/" + invite.as<api::ClubInvite>().id()), "", club.owner));
  after("a member", club.join(account(here, "Cy")));
  after("a mute", club.act("mute", "Ann"));
  after("a name", here.post("/me", R"({"name": "Robert"})", club["Bob"]));
  after("a round", event.post("/rounds/1/start"));
  const Event::Game game = event.game_of("Ann");
  after("a seat", event.sit(game, "Ann"));
  after("a game", event.sit(game, "Bob"));
  after("a ruling", event.rule(1, "DRAW"));
}

TEST(FollowedPages, ABurstOfChangesIsOneReadAndOneFrameForEach) {
  World world;
  Event event(world, {"Ann", "Bob", "Cy"});
  std::vector<Follower> readers;
  readers.reserve(3);
  for (const std::string& token : {std::string(), event.club["Ann"], event.club.owner})
    readers.emplace_back(world, std::vector{event.route()}, token);
  world.pass(Pages::longest_push_pause);

  for (const char* name : {"Bob", "Cy"}) ASSERT_EQ(event.post("/withdrawals", "{}", name).verdict(), "ok");
  const auto before = world.app->pages.reads();
  world.pass(Pages::push_pause);
  EXPECT_EQ(world.app->pages.reads() - before, 1);
  for (std::size_t at = 0; at < readers.size(); ++at) {
    EXPECT_EQ(readers[at].frames(), 2);
    const auto shown = readers[at].latest<api::Tournament>(event.route());
    ASSERT_EQ(shown.entrants_size(), 1);
    EXPECT_EQ(shown.entrants(0).you(), at == 1);
    EXPECT_EQ(shown.you_organise(), at == 2);
  }
}

TEST(FollowedPages, AReaderWhoIsPutOutGetsNothingMoreEvenIfTheirServerIsNotTold) {
  const auto site = std::make_shared<Site>();
  const ServeSettings settings{.no_rate_limit = true};
  World here(settings, site);
  World there(settings, site);
  Event event(here, {"Ann", "Bob"}, round_robin, R"("private": true)");
  Follower ann(there, {event.route()}, event.club["Ann"]);
  site->loses_hints = [] { return true; };
  ASSERT_EQ(event.club.act("remove", "Ann").verdict(), "ok");
  site->loses_hints = [] { return false; };
  ASSERT_EQ(event.post("/entries", "{}", "Olive").verdict(), "ok");
  here.pass(Pages::push_pause);
  EXPECT_EQ(ann.json(event.route()), here.get("/tournaments/nosuchthing").body);

  ASSERT_EQ(event.post("/entries", "{}", "Uma").verdict(), "ok");
  here.pass(Pages::push_pause);
  EXPECT_EQ(ann.frames(), 2);

  site->loses_hints = [] { return true; };
  ASSERT_EQ(event.club.act("readmit", "Ann").verdict(), "ok");
  here.pass(poll_interval + Pages::push_pause);
  EXPECT_THAT(ann.json(event.route()), HasSubstr("Uma"));
}

TEST(FollowedPages, AHiddenOrderCausesNoReadAndNoByte) {
  World world;
  TestClub club(world);
  auto players = seat_all(world, club.start("stoney-creek"));
  for (Client& player : players) ASSERT_EQ(player.sync().submit(player.suggest().front()), "accepted");
  Follower enemy(world, {club.route("/board"), "/matches", "/me/matches"}, club["Bob"]);
  world.pass(Pages::longest_push_pause);
  const auto reads = world.app->pages.reads();
  const auto frames = enemy.frames();

  ASSERT_EQ(players[0].submit(step_back(players[0].sync().view, 1)), "accepted");
  world.pass(Pages::longest_push_pause);
  EXPECT_EQ(world.app->pages.reads(), reads);
  enemy.follow({club.route("/board"), "/matches", "/me/matches"}, club["Bob"]);
  EXPECT_EQ(enemy.frames(), frames);
}

TEST(FollowedPages, APageThatIsLeftOutIsNoLongerReadAndAWrongOneIsRefusedAlone) {
  World world;
  TestClub club(world, {});
  Follower reader(world, {club.route()});
  reader.follow({"/me", "/matches?before=x", "/matches"});
  EXPECT_EQ(reader.latest<api::Error>("/me").code(), "not_found");
  EXPECT_EQ(reader.latest<api::Error>("/matches?before=x").code(), "bad_request");
  EXPECT_EQ(reader.json("/matches"), "{}");
  const auto reads = world.app->pages.reads();
  club.add("Ann");
  world.pass(Pages::longest_push_pause);
  EXPECT_EQ(world.app->pages.reads(), reads);

  reader.follow(std::vector<std::string>(max_pages_followed, "/matches"));
  EXPECT_EQ(reader.client.refusal().code(), "");
  reader.follow(std::vector<std::string>(max_pages_followed + 1, "/matches"));
  EXPECT_EQ(reader.client.refusal().code(), "too_large");
}

TEST(PolledPages, ACrowdSharesItsReadsAndOneCompressedAnswerForEachKindOfReader) {
  World world;
  Event event(world, {"Ann", "Bob"});
  std::vector<std::string> tokens(20);
  tokens.insert(tokens.end(), {event.club.owner, event.club.umpire, event.club["Ann"]});
  const auto before = world.app->pages.reads();
  std::set<const std::string*> bodies;
  const auto first = asked_at_once(world, event.route(), tokens);
  EXPECT_LE(world.app->pages.reads() - before, 3);
  const auto second = asked_at_once(world, event.route(), tokens);
  for (const auto* answers : {&first, &second}) {
    for (const HttpResponse& answer : *answers) bodies.insert(answer.gzipped.get());
  }
  EXPECT_EQ(bodies.size(), 3);
}

TEST(PolledPages, ABoardReadForSeveralAtOnceShowsEachWhatItWouldAlone) {
  World world;
  TestClub club(world, {"Ann", "Bob", "Cy", "Di"});
  club.start("picket-line", {"Ann", "Bob"}, R"("private": true)");
  club.create("picket-line", "Cy");
  const std::vector<std::string> tokens{"", world.guest(), club.umpire, club["Ann"], club["Cy"], club["Di"]};
  const auto together = asked_at_once(world, club.route("/board"), tokens);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string body = gunzip(*together[at].gzipped);
    EXPECT_EQ(body, world.get(club.route("/board"), tokens[at]).body);
    const auto board = from_json<api::ClubBoard>(body);
    EXPECT_EQ(board.running().games_size(), at == 2 || at == 3 ? 1 : 0) << at;
    EXPECT_EQ(board.waiting().games(0).match().seats(0).invite().empty(), at < 2) << at;
  }
}

TEST(PolledPages, AWriteIsSeenAtOnceOnAServerThatHasHadNoHint) {
  const auto site = std::make_shared<Site>();
  const ServeSettings settings{.no_rate_limit = true};
  World here(settings, site);
  World there(settings, site);
  Event event(here, {"Ann"});
  site->loses_hints = [] { return true; };
  EXPECT_EQ(there.get(event.route()).as<api::Tournament>().entrants_size(), 1);
  ASSERT_EQ(event.post("/entries", "{}", "Uma").verdict(), "ok");
  EXPECT_EQ(there.get(event.route()).as<api::Tournament>().entrants_size(), 2);
}

TEST(PolledPages, NoneOfThemAsksAnythingOfTheThreadThatCommits) {
  World world;
  Event event(world, {"Ann"});
  world.settle();
  int commits = 0;
  world.fault = [&] { return ++commits, Fault::none; };
  for (const std::string& route :
       {event.route(), event.route("/games.csv"), event.club.route(), event.club.route("/members"),
        event.club.route("/invites"), event.club.route("/board"), event.club.route("/tournaments"),
        std::string("/clubs"), std::string("/me/clubs"), std::string("/matches"), std::string("/me/matches")}) {
    EXPECT_EQ(world.get(route, event.club.owner).status, 200) << route;
  }
  EXPECT_EQ(commits, 0);
  world.fault = [] { return Fault::none; };
}

TEST(PolledPages, APersonWhoOpensAnAddressThatIsNoRouteGetsTheSitesOwnPage) {
  World world;
  for (const char* target : {"/api/v1/nothing", "/api/v1/guests", "/api/v1/ws"}) {
    const Answer answer = world.http("GET", target, {{"Accept", "text/html,application/xhtml+xml"}}, "");
    EXPECT_EQ(answer.status, 404);
    EXPECT_EQ(answer.body, "index.html");
  }
}

}  // namespace
}  // namespace bivouac::test
