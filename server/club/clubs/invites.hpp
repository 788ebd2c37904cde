// A club's invite links.
#pragma once

#include "server/club/clubs/readers.hpp"

namespace bivouac {

Result<api::ClubInvite> make_club_invite(const ClubVisit& visit, const api::ClubInviteRequest& request);
PageSnapshot read_club_invites(ClubTables& tables, const ClubReaders& readers, Millis now);
Result<api::Nothing> revoke_club_invite(const ClubVisit& visit, const std::string& id);

// A visit by somebody whom the invite would admit, or who is a member already. `id` may be empty.
Result<ClubVisit> visit_by_invite(const ClubTransaction& transaction, const std::string& id, const std::string& invite);
// Counts one use of the invite, if it works.
void spend_invite(const ClubTransaction& transaction, const std::string& invite);

}  // namespace bivouac
