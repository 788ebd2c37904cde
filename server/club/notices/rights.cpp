#include "server/club/notices/rights.hpp"

#include <algorithm>

#include "server/match/model/access.hpp"

namespace bivouac {

Result<> may_hear_club(const Person& person, const std::string& club, Medium medium) {
  if (!person.is_at_least(Role::member, club)) return problem(Code::not_found, "You are not a member of this club.");
  if (medium == Medium::mail || person.is_at_least(Role::umpire, club)) return {};
  return problem(Code::forbidden, "Only the club's owner and umpires may give it a webhook.");
}

Result<> may_hear_match(const Person& person, const saved::Header& header) {
  if (const auto watches = may_watch(header, person); !watches) return watches;
  if (std::ranges::count(users_of(header), person.id) > 0 || umpires(header, person)) return {};
  return problem(Code::forbidden, "Only a game's players, its creator and its umpires may have its notices.");
}

}  // namespace bivouac
