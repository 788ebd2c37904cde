#include <fmt/format.h>

#include "server/club/clubs/limits.hpp"
#include "tests/notices/postbag.hpp"
#include "tests/rig/client.hpp"
#include "tests/rig/clubs.hpp"
#include "tests/rig/consequences.hpp"
#include "tests/rig/world.hpp"

namespace bivouac::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> roll(Host& host, const TestClub& club, const std::string& reader) {
  std::vector<std::string> lines;
  const auto listed = host.get(club.route("/members"), reader).as<api::ClubMembers>();
  for (const auto& member : listed.members()) {
    lines.push_back(member.name() + " " + member.role() + (member.muted() ? " muted" : ""));
  }
  for (const auto& outsider : listed.excluded()) {
    lines.push_back(outsider.name() + (outsider.banned() ? " banned" : " removed"));
  }
  return lines;
}

using ClubMembers = testing::TestWithParam<Arrival>;
INSTANTIATE_TEST_SUITE_P(Arrivals, ClubMembers, either_arrival());

TEST_P(ClubMembers, AreListedByRankAndSurviveARestart) {
  World world;
  const TestClub club(GetParam(), world);
  world.crash_and_restart();
  EXPECT_THAT(roll(world, club, ""), ElementsAre("Olive owner", "Uma umpire", "Ann member", "Bob member"));
  const auto own = world.get("/me/clubs", club.umpire).as<api::ClubList>();
  ASSERT_EQ(own.clubs_size(), 1);
  EXPECT_EQ(own.clubs(0).role(), "umpire");
  EXPECT_EQ(own.clubs(0).members(), 4);
}

TEST_P(ClubMembers, NeedAccounts) {
  World world;
  TestClub club(GetParam(), world, {});
  const std::string guest = world.guest();
  EXPECT_EQ(world.post("/clubs", R"({"name": "Mine"})", guest).verdict(), "403 forbidden");
  EXPECT_EQ(club.join(guest).verdict(), "403 forbidden");
  EXPECT_EQ(club.join("").verdict(), "401 unauthorized");
}

TEST_P(ClubMembers, JoinWithoutAnInviteOnlyWhereTheClubIsOpen) {
  World world;
  const TestClub club(GetParam(), world, {}, R"("inviteOnly": true)");
  const std::string ann = account(world, "Ann");
  EXPECT_EQ(world.post(club.route("/members"), "", ann).verdict(), "403 forbidden");
  ASSERT_EQ(world.post(club.route(), R"({"inviteOnly": false})", club.owner).verdict(), "ok");
  EXPECT_EQ(world.post(club.route("/members"), "", ann).as<api::ClubInfo>().role(), "member");
  EXPECT_EQ(world.post(club.route("/members"), "", club.owner).as<api::ClubInfo>().role(), "owner");
}

TEST_P(ClubMembers, ActOnlyOnThoseBelowThem) {
  World world;
  TestClub club(GetParam(), world, {"Ann", "Bob", "Ulf"});
  ASSERT_EQ(club.act("promote", "Ulf").verdict(), "ok");
  for (const char* act : {"mute", "unmute", "remove", "readmit", "ban", "unban", "promote", "demote", "hand_over"}) {
    SCOPED_TRACE(act);
    EXPECT_EQ(club.act(act, "Bob", club["Ann"]).verdict(), "403 forbidden");
    for (const char* name : {"Olive", "Uma", "Ulf"})
      EXPECT_EQ(club.act(act, name, club.umpire).verdict(), "403 forbidden");
    EXPECT_EQ(club.act(act, "Olive").verdict(), "403 forbidden");
  }
  for (const char* act : {"promote", "demote", "hand_over"}) {
    EXPECT_EQ(club.act(act, "Bob", club.umpire).verdict(), "403 forbidden") << act;
  }
  EXPECT_EQ(club.act("flog", "Bob").verdict(), "400 bad_request");
  EXPECT_EQ(club.act("mute", "Nobody").verdict(), "404 not_found");
  EXPECT_EQ(world.post(club.route(), R"({"name": "Ours"})", club.umpire).verdict(), "403 forbidden");
  EXPECT_EQ(club.act("demote", "ulf").verdict(), "ok");
  EXPECT_EQ(club.act("remove", "Ulf", club.umpire).verdict(), "ok");
}

TEST_P(ClubMembers, NobodyIsMadeAMemberAgainstTheirWill) {
  World world;
  TestClub club(GetParam(), world, {});
  account(world, "Sam");
  for (const char* act : {"readmit", "promote", "demote", "hand_over"}) {
    EXPECT_EQ(club.act(act, "Sam").verdict(), "409 conflict") << act;
  }
  for (const char* act : {"remove", "ban"}) ASSERT_EQ(club.act(act, "Sam").verdict(), "ok");
  EXPECT_EQ(club.act("readmit", "Sam").verdict(), "409 conflict");
}

TEST_P(ClubMembers, AMuteBitesOnAnOpenSocketAndOutlastsLeaving) {
  World world;
  TestClub club(GetParam(), world);
  const Table table = club.start("picket-line");
  Client ann = Client::player(world, table, 0);
  Client bob = Client::player(world, table, 1);
  const auto is_heard = [&] {
    const std::size_t before = bob.sync().chat.size();
    ann.send(R"({"chat": {"text": "Halt"}})");
    world.settle();
    return bob.sync().chat.size() > before;
  };
  EXPECT_TRUE(is_heard());
  ASSERT_EQ(club.act("mute", "Ann", club.umpire).verdict(), "ok");
  world.settle();
  EXPECT_FALSE(is_heard());
  EXPECT_THAT(roll(world, club, club["Ann"]), testing::Contains("Ann member muted"));
  EXPECT_THAT(roll(world, club, club["Bob"]), testing::Contains("Ann member"));

  ASSERT_EQ(world.post(club.route("/leave"), "", club["Ann"]).verdict(), "ok");
  world.settle();
  EXPECT_FALSE(is_heard());
  EXPECT_TRUE(club.join(club["Ann"]).as<api::ClubInfo>().muted());
  ASSERT_EQ(club.act("unmute", "Ann").verdict(), "ok");
  world.settle();
  EXPECT_TRUE(is_heard());
}

TEST_P(ClubMembers, ABanKeepsSomebodyOutUntilItIsLifted) {
  World world;
  TestClub club(GetParam(), world);
  const Table table = club.create("picket-line", "Bob");
  ASSERT_EQ(club.act("ban", "Ann", club.umpire).verdict(), "ok");
  EXPECT_THAT(club.join(club["Ann"]).message(), HasSubstr("banned"));
  EXPECT_THAT(world.post(club.route("/members"), "", club["Ann"]).message(), HasSubstr("banned"));
  EXPECT_EQ(world.sit(table, 0, club["Ann"]).verdict(), "403 forbidden");
  EXPECT_TRUE(world.get(club.route(), club["Ann"]).as<api::ClubInfo>().banned());
  EXPECT_THAT(roll(world, club, club.umpire), ElementsAre("Olive owner", "Uma umpire", "Bob member", "Ann banned"));
  EXPECT_THAT(roll(world, club, club["Bob"]), ElementsAre("Olive owner", "Uma umpire", "Bob member"));

  ASSERT_EQ(club.act("unban", "Ann").verdict(), "ok");
  EXPECT_THAT(world.get("/me/clubs", club["Ann"]).as<api::ClubList>().clubs(), IsEmpty());
  EXPECT_EQ(club.join(club["Ann"]).as<api::ClubInfo>().role(), "member");
}

TEST_P(ClubMembers, AnUmpireWhoIsReadmittedComesBackAsAMember) {
  World world;
  TestClub club(GetParam(), world, {});
  for (const char* act : {"ban", "readmit"}) ASSERT_EQ(club.act(act, "Uma").verdict(), "ok");
  EXPECT_THAT(roll(world, club, club.owner), ElementsAre("Olive owner", "Uma member"));
}

TEST_P(ClubMembers, TheOwnerHandsOverBeforeLeavingAndTheLastOneClosesTheClub) {
  World world;
  TestClub club(GetParam(), world, {});
  EXPECT_EQ(world.post(club.route("/leave"), "", club.owner).verdict(), "409 conflict");
  ASSERT_EQ(club.act("hand_over", "Uma").verdict(), "ok");
  EXPECT_THAT(roll(world, club, ""), ElementsAre("Uma owner", "Olive umpire"));
  for (const std::string& token : {club.owner, club.umpire}) {
    EXPECT_EQ(world.post(club.route("/leave"), "", token).verdict(), "ok");
  }
  EXPECT_EQ(world.get(club.route(), club.umpire).verdict(), "404 not_found");
  EXPECT_EQ(club.join(club.owner).verdict(), "404 not_found");
  EXPECT_THAT(world.get("/clubs").as<api::ClubList>().clubs(), IsEmpty());
}

TEST_P(ClubMembers, ADeletedOwnersClubPassesToItsUmpire) {
  World world;
  TestClub club(GetParam(), world, {"Ann"});
  ASSERT_EQ(delete_account(world, club.owner).verdict(), "ok");
  EXPECT_THAT(roll(world, club, club.umpire), ElementsAre("Uma owner", "Ann member"));
  EXPECT_EQ(club.join(account(world, "Sam")).verdict(), "404 not_found");
}

TEST_P(ClubMembers, ADemotionDoesWhatItForetold) {
  Postbag bag;
  World world(bag.attached_to());
  TestClub club(GetParam(), world);
  const Table table = club.start("picket-line");
  for (const auto& [route, body] :
       {std::pair{club.route("/invites"), "{}"},
        {club.route("/channels"), R"({"medium": "MEDIUM_DISCORD", "url": "https://chat.example.org/mess"})"},
        {table.route("/observers"), "{}"}}) {
    ASSERT_EQ(world.post(route, body, club.umpire).verdict(), "ok");
  }
  const std::string demotion = R"({"act": "demote", "name": "Uma"})";
  const auto invites = [&] {
    return world.get(club.route("/invites"), club.owner).as<api::ClubInvites>().invites_size();
  };
  EXPECT_THAT(
      foretold(world, club.route("/acts"), demotion, club.owner),
      ElementsAre("Uma will be an ordinary member of The Mess.", "Uma's invite link to The Mess will stop working.",
                  "Uma's chat channel will get no more notices from The Mess.",
                  "Uma will no longer see through the fog in 1 game."));
  EXPECT_EQ(invites(), 2) << "asking changes nothing";
  ASSERT_EQ(club.act("demote", "Uma").verdict(), "ok");
  EXPECT_EQ(invites(), 1);
  EXPECT_FALSE(world.get(table.route("/umpire"), club.umpire).as<api::UmpirePowers>().sees_truth());
  EXPECT_THAT(foretold(world, club.route("/acts"), demotion, club.owner), IsEmpty());
}

TEST_P(ClubMembers, EachWayOutSaysWhetherThereIsAWayBack) {
  World world;
  TestClub club(GetParam(), world, {"Ann"}, R"("inviteOnly": true)");
  const auto of_act = [&](const std::string& act) {
    return foretold(world, club.route("/acts"), fmt::format(R"({{"act": "{}", "name": "Ann"}})", act), club.owner);
  };
  const auto of_leaving = [&](const std::string& name) {
    return foretold(world, club.route("/leave"), "", club[name]);
  };
  EXPECT_THAT(of_leaving("Ann"), ElementsAre(HasSubstr("will need an invite link")));
  EXPECT_THAT(of_act("remove"), ElementsAre(HasSubstr("will need a new invite link")));
  EXPECT_THAT(of_act("ban"), ElementsAre(HasSubstr("Ann will be banned")));
  EXPECT_THAT(of_act("hand_over"),
              ElementsAre("Ann will be the owner of The Mess.", "You will be an umpire of The Mess."));
  EXPECT_THAT(of_leaving("Olive"), ElementsAre("409 conflict"));
  for (const char* name : {"Ann", "Uma"}) club.act("remove", name);
  EXPECT_THAT(of_leaving("Olive"), ElementsAre("The Mess will be closed for good."));
}

TEST(ClubSettings, TextIsCheckedAndKeptAsItWasTyped) {
  World world;
  const std::string ann = account(world, "Ann");
  const auto found = [&](const std::string& name, const std::string& description = "") {
    return world.post("/clubs", fmt::format(R"({{"name": "{}", "description": "{}"}})", name, description), ann);
  };
  EXPECT_EQ(found(" ").verdict(), "400 bad_request");
  EXPECT_EQ(found("a\\nb").verdict(), "400 bad_request");
  EXPECT_EQ(
      found(std::string(max_club_name_characters, 'n'), std::string(max_club_description_characters, 'd')).verdict(),
      "ok");
  EXPECT_EQ(found(std::string(max_club_name_characters + 1, 'n')).verdict(), "413 too_large");
  EXPECT_EQ(found("n", std::string(max_club_description_characters + 1, 'd')).verdict(), "413 too_large");

  const std::string route = "/clubs/" + found("<b>'); 兵棋", "Fridays").as<api::ClubInfo>().id();
  const auto changed = world.post(route, R"({"description": ""})", ann).as<api::ClubInfo>();
  EXPECT_EQ(changed.name(), "<b>'); 兵棋");
  EXPECT_EQ(changed.description(), "");
  EXPECT_THAT(world.get(route, ann).as<api::ClubInfo>(), SameAs(changed));
}

TEST(ClubSettings, PublicClubsAreListedInPages) {
  World world;
  const std::string ann = account(world, "Ann");
  for (int club = 0; club <= clubs_a_page; ++club) {
    ASSERT_EQ(world.post("/clubs", fmt::format(R"({{"name": "No. {}"}})", club), ann).verdict(), "ok");
  }
  const auto first = world.get("/clubs", ann).as<api::ClubList>();
  ASSERT_EQ(first.clubs_size(), clubs_a_page);
  EXPECT_EQ(first.clubs(0).role(), "owner");
  const auto second = world.get("/clubs?before=" + first.next()).as<api::ClubList>();
  ASSERT_EQ(second.clubs_size(), 1);
  EXPECT_EQ(second.clubs(0).name(), "No. 0");
  EXPECT_EQ(second.next(), "");
  EXPECT_EQ(world.get("/clubs?before=x").verdict(), "400 bad_request");
}

}  // namespace
}  // namespace bivouac::test
