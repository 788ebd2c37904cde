#include "server/club/clubs/invites.hpp"

#include <fmt/format.h>

#include <chrono>

#include "server/base/secrets.hpp"
#include "server/club/clubs/limits.hpp"
#include "server/club/pages/topics.hpp"

namespace bivouac {
namespace {

api::ClubInvite invite_info(const ClubInvite& invite) {
  api::ClubInvite shown;
  shown.set_id(invite.id);
  shown.set_label(invite.label);
  shown.set_made_by(invite.maker_name);
  shown.set_created_at(invite.created_at.count());
  shown.set_expires_at(invite.expires_at.count());
  shown.set_uses(invite.uses);
  shown.set_max_uses(invite.max_uses);
  return shown;
}

}  // namespace

Result<api::ClubInvite> make_club_invite(const ClubVisit& visit, const api::ClubInviteRequest& request) {
  if (const auto allowed = visit.needs(Role::umpire, "make an invite"); !allowed) return failure(allowed);
  const auto label = checked_remark(request.label(), "An invite's label", max_invite_label_characters);
  if (!label) return failure(label);
  if (request.days() > max_invite_days || std::cmp_greater(request.max_uses(), max_club_members)) {
    return problem(Code::bad_request, fmt::format("An invite can be for at most {} days and {} people; 0 is no limit.",
                                                  max_invite_days, max_club_members));
  }
  if (!visit.limits_lifted && std::ssize(visit.tables.clubs().invites(visit.club.id, visit.now)) >= max_club_invites) {
    return problem(Code::rate_limited,
                   fmt::format("A club can have {} invite links at a time. Revoke one first.", max_club_invites));
  }
  const ClubInvite invite{.id = random_word(12),
                          .club = visit.club.id,
                          .label = *label,
                          .made_by = visit.own.user,
                          .maker_name = visit.own.name,
                          .created_at = visit.now,
                          .expires_at = request.days() == 0 ? Millis() : visit.now + std::chrono::days(request.days()),
                          .max_uses = static_cast<int>(request.max_uses())};
  api::ClubInvite shown = invite_info(invite);
  shown.set_invite(random_token());
  visit.tables.clubs().add_invite(invite, sha256(shown.invite()));
  visit.tables.page_changed(topic::club(visit.club.id));
  return shown;
}

PageSnapshot read_club_invites(ClubTables& tables, const ClubReaders& readers, Millis now) {
  PageSnapshot snapshot = readers.snapshot([](const Membership& place) -> Result<PageReader> {
    if (const auto allowed = check_role(place, Role::umpire, "see its invites"); !allowed) return failure(allowed);
    return PageReader();
  });
  api::ClubInvites list;
  for (const ClubInvite& invite : tables.clubs().invites(readers.club.id, now)) {
    *list.add_invites() = invite_info(invite);
    snapshot.topics.push_back(topic::user(invite.made_by));
    snapshot.ages = snapshot.ages || invite.expires_at != Millis();
  }
  snapshot.write = [list](const PageReader&) { return std::make_unique<api::ClubInvites>(list); };
  return snapshot;
}

Result<api::Nothing> revoke_club_invite(const ClubVisit& visit, const std::string& id) {
  if (const auto allowed = visit.needs(Role::umpire, "revoke an invite"); !allowed) return failure(allowed);
  visit.tables.clubs().revoke_invite(visit.club.id, id);
  visit.tables.page_changed(topic::club(visit.club.id));
  return api::Nothing();
}

Result<ClubVisit> visit_by_invite(const ClubTransaction& transaction, const std::string& id,
                                  const std::string& invite) {
  if (auto visit = visit_club(transaction, id); visit && visit->own.role) return visit;
  MembershipTables& clubs = transaction.tables.clubs();
  const auto found = clubs.find_invite(sha256(invite), transaction.now);
  auto club = found && (id.empty() || id == found->club) ? clubs.find(found->club) : std::nullopt;
  if (!club) {
    return problem(Code::not_found,
                   "This invite link is incomplete, used up, out of date or revoked. Ask the club for a new one.");
  }
  Membership own = clubs.membership(club->id, transaction.person.id);
  if (own.banned) return problem(Code::forbidden, "You are banned from this club.");
  if (own.removed && club->invite_only && found->created_at < own.since) {
    return problem(Code::forbidden, "You were removed from this club after this link was made. Ask for a new one.");
  }
  return ClubVisit{transaction, *std::move(club), std::move(own)};
}

void spend_invite(const ClubTransaction& transaction, const std::string& invite) {
  MembershipTables& clubs = transaction.tables.clubs();
  if (const auto found = clubs.find_invite(sha256(invite), transaction.now)) clubs.use_invite(found->id);
}

}  // namespace bivouac
