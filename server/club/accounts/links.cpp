#include "server/club/accounts/links.hpp"

#include <algorithm>
#include <array>

#include "server/base/secrets.hpp"

namespace bivouac {
namespace {

const char* page_for(LinkPurpose purpose) {
  switch (purpose) {
    case LinkPurpose::confirmation: return "/confirm#";
    case LinkPurpose::recovery: return "/recover#";
    case LinkPurpose::invite: break;
  }
  return "/signup#invite=";
}

}  // namespace

std::string make_link(AccountTables& tables, const AccountLink& link, Millis now) {
  const std::string key = random_token();
  tables.add_link(sha256(key), link, now);
  return page_for(link.purpose) + key;
}

Result<AccountLink> find_link(AccountTables& tables, const std::string& key, LinkPurpose purpose, Millis now) {
  if (auto link = tables.link(sha256(key), purpose, now)) return *std::move(link);
  return problem(Code::forbidden, std::string(purpose == LinkPurpose::invite ? "This invite" : "This link") +
                                      " has expired, has been used, or was not copied whole.");
}

Result<AccountLink> spend_link(AccountTables& tables, const std::string& key, LinkPurpose purpose, Millis now) {
  auto link = find_link(tables, key, purpose, now);
  if (link) tables.use_link(sha256(key));
  return link;
}

bool holds_dead_link(AccountTables& tables, const std::string& text, const std::string& site, Millis now) {
  return std::ranges::any_of(std::array{LinkPurpose::confirmation, LinkPurpose::recovery}, [&](LinkPurpose purpose) {
    const std::string opening = '\n' + site + page_for(purpose);
    const std::size_t line = text.find(opening);
    if (line == std::string::npos) return false;
    const std::size_t key = line + opening.size();
    return !find_link(tables, text.substr(key, text.find('\n', key) - key), purpose, now);
  });
}

void drop_pending_links(AccountTables& tables, UserId user) {
  tables.drop_links(user, LinkPurpose::confirmation);
  tables.drop_links(user, LinkPurpose::recovery);
}

}  // namespace bivouac
