// The links that confirm an address, recover a log-in and invite. Each call is part of a transaction.
#pragma once

#include <chrono>
#include <string>

#include "server/club/accounts/tables.hpp"

namespace bivouac {

inline constexpr std::chrono::hours mailed_recovery_life{1};
inline constexpr std::chrono::hours hosts_recovery_life{48};
inline constexpr std::chrono::hours confirmation_life{48};

// Gives the path that opens it, such as "/recover#KEY".
std::string make_link(AccountTables& tables, const AccountLink& link, Millis now);
Result<AccountLink> find_link(AccountTables& tables, const std::string& key, LinkPurpose purpose, Millis now);
// Finds it, and counts one use.
Result<AccountLink> spend_link(AccountTables& tables, const std::string& key, LinkPurpose purpose, Millis now);
// Whether a line of a mail's text is a link to `site` that has expired, or been used or dropped.
bool holds_dead_link(AccountTables& tables, const std::string& text, const std::string& site, Millis now);
// After a new password: whoever had the old one may have asked for these.
void drop_pending_links(AccountTables& tables, UserId user);

}  // namespace bivouac
