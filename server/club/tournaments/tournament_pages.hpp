// A tournament's page, and a club's list of them.
#pragma once

#include <string>

#include "server/club/pages/page.hpp"
#include "server/club/tables.hpp"

namespace bivouac {

inline constexpr int tournaments_a_page = 20;

PageSource tournament_page(ClubStore& store, const std::string& id);
Result<PageSource> tournament_list_page(ClubStore& store, const std::string& club, const std::string& before);

}  // namespace bivouac
