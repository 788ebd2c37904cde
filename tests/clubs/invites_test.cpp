#include <fmt/format.h>

#include "server/club/clubs/limits.hpp"
#include "tests/rig/clubs.hpp"
#include "tests/rig/world.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;

class ClubInvites : public testing::TestWithParam<Arrival> {
 protected:
  api::ClubInvite make(const std::string& terms = "{}") {
    return world.post(club.route("/invites"), terms, club.umpire).as<api::ClubInvite>();
  }
  Answer send(const std::string& route, const api::ClubInvite& invite, const std::string& token) {
    return world.post(route, fmt::format(R"({{"invite": "{}"}})", invite.invite()), token);
  }
  std::string use(const api::ClubInvite& invite, const std::string& token) {
    return send(club.route("/members"), invite, token).verdict();
  }

  World world;
  TestClub club{GetParam(), world, {"Ann"}, R"("private": true)"};
  std::string sam = account(world, "Sam", token_on_arrival(world, GetParam()));
  std::string tom = account(world, "Tom", token_on_arrival(world, GetParam()));
};

INSTANTIATE_TEST_SUITE_P(Arrivals, ClubInvites, either_arrival());

TEST_P(ClubInvites, ShowTheClubWithoutBeingSpent) {
  const auto invite = make(R"({"maxUses": 1})");
  EXPECT_EQ(send(club.route("/invitation"), invite, "").as<api::ClubInfo>().name(), "The Mess");
  EXPECT_EQ(use(invite, club["Ann"]), "ok");
  EXPECT_EQ(use(invite, sam), "ok");
  EXPECT_EQ(use(invite, sam), "ok") << "an answer that was lost may be asked for again";
  EXPECT_EQ(use(invite, tom), "404 not_found");
  EXPECT_EQ(send(club.route("/invitation"), invite, "").verdict(), "404 not_found");
}

TEST_P(ClubInvites, RunOutOnTheirDay) {
  const auto invite = make(R"({"days": 1})");
  world.crash_and_restart(24h - 1s);
  EXPECT_EQ(use(invite, sam), "ok");
  world.pass(1s);
  EXPECT_EQ(use(invite, tom), "404 not_found");
}

TEST_P(ClubInvites, AreListedWithoutTheirSecretAndCanBeRevoked) {
  const auto invite = make(R"({"label": "For the school"})");
  ASSERT_EQ(use(invite, sam), "ok");
  const auto listed = world.get(club.route("/invites"), club.owner).as<api::ClubInvites>().invites(0);
  EXPECT_EQ(listed.label(), "For the school");
  EXPECT_EQ(listed.made_by(), "Uma");
  EXPECT_EQ(listed.uses(), 1);
  EXPECT_EQ(listed.invite(), "");

  const std::string route = club.route("/invites/" + invite.id());
  EXPECT_EQ(world.get(club.route("/invites"), sam).verdict(), "403 forbidden");
  EXPECT_EQ(world.post(club.route("/invites"), "{}", sam).verdict(), "403 forbidden");
  EXPECT_EQ(world.call("DELETE", route, "", sam).verdict(), "403 forbidden");
  EXPECT_EQ(world.call("DELETE", route, "", club.owner).verdict(), "ok");
  EXPECT_EQ(use(invite, tom), "404 not_found");
}

TEST_P(ClubInvites, BelongToOneClub) {
  const auto invite = make();
  const std::string other =
      "/clubs/" + world.post("/clubs", R"({"name": "Other", "private": true})", tom).as<api::ClubInfo>().id();
  EXPECT_EQ(send(other + "/members", invite, sam).verdict(), "404 not_found");
  ASSERT_EQ(world.call("DELETE", other + "/invites/" + invite.id(), "", tom).verdict(), "ok");
  EXPECT_EQ(use(invite, sam), "ok");
}

TEST_P(ClubInvites, GoWithTheirMakersRank) {
  const auto invite = make();
  ASSERT_EQ(club.act("demote", "Uma").verdict(), "ok");
  EXPECT_EQ(use(invite, sam), "404 not_found");
}

TEST_P(ClubInvites, AnOldOneDoesNotUndoARemoval) {
  world.pass(1s);
  ASSERT_EQ(club.act("remove", "Ann").verdict(), "ok");
  EXPECT_EQ(club.join(club["Ann"]).verdict(), "403 forbidden");
  EXPECT_EQ(use(make(), club["Ann"]), "ok");
}

TEST_P(ClubInvites, HaveBoundedTerms) {
  const auto ask = [&](unsigned days, int uses, std::size_t label) {
    const std::string terms =
        fmt::format(R"({{"days": {}, "maxUses": {}, "label": "{}"}})", days, uses, std::string(label, 'x'));
    return world.post(club.route("/invites"), terms, club.owner).verdict();
  };
  EXPECT_EQ(ask(max_invite_days, max_club_members, max_invite_label_characters), "ok");
  EXPECT_EQ(ask(max_invite_days + 1, 0, 0), "400 bad_request");
  EXPECT_EQ(ask(0, max_club_members + 1, 0), "400 bad_request");
  EXPECT_EQ(ask(0, 0, max_invite_label_characters + 1), "413 too_large");
}

}  // namespace
}  // namespace bivouac::test
