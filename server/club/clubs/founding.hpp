// Founding, changing and listing clubs.
#pragma once

#include "server/club/clubs/visit.hpp"

namespace bivouac {

Result<api::ClubInfo> found_club(const ClubTransaction& transaction, const api::ClubRequest& request);
Result<api::ClubInfo> change_club(const ClubVisit& visit, const api::ClubRequest& request);

Result<api::ClubList> public_clubs(const ClubTransaction& transaction, const std::string& before);
api::ClubList clubs_of(ClubTables& tables, UserId member);

}  // namespace bivouac
