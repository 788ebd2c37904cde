#include "server/club/clubs/founding.hpp"

#include "server/base/secrets.hpp"
#include "server/base/user_text.hpp"
#include "server/club/clubs/limits.hpp"
#include "server/club/clubs/members.hpp"
#include "server/club/clubs/privacy.hpp"
#include "server/club/lobby.hpp"
#include "server/club/pages/topics.hpp"

namespace bivouac {
namespace {

Result<Club> with_settings(Club club, const api::ClubRequest& request) {
  const auto name =
      checked_line(request.has_name() ? request.name() : club.name, "A club's name", max_club_name_characters);
  if (!name) return failure(name);
  const auto description = checked_remark(request.has_description() ? request.description() : club.description,
                                          "A club's description", max_club_description_characters);
  if (!description) return failure(description);
  club.name = *name;
  club.description = *description;
  if (request.has_private_()) club.is_private = request.private_();
  if (request.has_invite_only()) club.invite_only = request.invite_only();
  club.invite_only = club.invite_only || club.is_private;
  return club;
}

}  // namespace

Result<api::ClubInfo> found_club(const ClubTransaction& transaction, const api::ClubRequest& request) {
  if (!transaction.person.account) return problem(Code::forbidden, "Founding a club needs an account.");
  const auto club = with_settings({.id = random_word(10), .created_at = transaction.now}, request);
  if (!club) return failure(club);
  if (const auto room = may_own_another(transaction, transaction.person.id); !room) return failure(room);
  transaction.tables.clubs().add_club(*club);
  return enrol({transaction, *club}, {.user = transaction.person.id}, Role::owner);
}

Result<api::ClubInfo> change_club(const ClubVisit& visit, const api::ClubRequest& request) {
  if (const auto allowed = visit.needs(Role::owner, "change it"); !allowed) return failure(allowed);
  const auto club = with_settings(visit.club, request);
  if (!club) return failure(club);
  visit.tables.clubs().save_club(*club);
  visit.tables.page_changed(topic::club(club->id));
  if (club->is_private != visit.club.is_private) note_new_privacy(visit.tables, club->id, visit.now);
  return club_info(*club, visit.own);
}

Result<api::ClubList> public_clubs(const ClubTransaction& transaction, const std::string& before) {
  const auto below = page_mark(before);
  if (!below) return failure(below);
  MembershipTables& tables = transaction.tables.clubs();
  auto clubs = tables.public_clubs(*below, clubs_a_page + 1);
  api::ClubList list;
  if (std::ssize(clubs) > clubs_a_page) {
    clubs.pop_back();
    list.set_next(std::to_string(clubs.back().key));
  }
  for (const Club& club : clubs) {
    const bool known = transaction.person.clubs.contains(club.id);
    *list.add_clubs() = club_info(club, known ? tables.membership(club.id, transaction.person.id) : Membership());
  }
  return list;
}

api::ClubList clubs_of(ClubTables& tables, UserId member) {
  api::ClubList list;
  for (const Club& club : tables.clubs().clubs_of(member)) {
    *list.add_clubs() = club_info(club, tables.clubs().membership(club.id, member));
  }
  return list;
}

}  // namespace bivouac
