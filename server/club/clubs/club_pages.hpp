// The pages of a club.
#pragma once

#include <string>

#include "server/club/context.hpp"
#include "server/club/pages/page.hpp"

namespace bivouac {

PageSource club_page(const ClubContext& context, const std::string& club);
PageSource club_members_page(const ClubContext& context, const std::string& club);
PageSource club_invites_page(const ClubContext& context, const std::string& club);
PageSource club_board_page(const ClubContext& context, const std::string& club);
Result<PageSource> club_games_page(const ClubContext& context, const std::string& club, const std::string& stage,
                                   const std::string& before);

}  // namespace bivouac
