#include "server/club/accounts/throttle.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rules/core/text.hpp"
#include "server/base/secrets.hpp"
#include "server/base/wait_in_words.hpp"

namespace bivouac {
namespace {

const std::string all_strangers = "strangers";

// A hash, so that no address stands in the database in the clear.
std::string stored_source(UserId user, std::string_view source) { return sha256(fmt::format("{} {}", user, source)); }

// Gives the wait, if there must be one.
std::optional<Millis> count_one(AccountTables& tables, UserId user, std::string_view source, Pace pace, Millis now) {
  const std::string stored = stored_source(user, source);
  AttemptCount count = tables.attempts(user, stored);
  const Millis whole = pace.burst * pace.refill;
  // Only a clock that has since been set back can have left a count so far ahead.
  if (count.clear_at > now + whole + pace.refill) count.clear_at = now;
  count.clear_at = std::max(count.clear_at, now) + pace.refill;
  if (count.clear_at > now + whole) return count.clear_at - now - whole;
  tables.set_attempts(user, stored, count);
  return std::nullopt;
}

}  // namespace

Result<> Throttle::count_guess(AccountTables& tables, UserId user, const std::string& address, Millis now) const {
  if (lifted_) return {};
  tables.drop_spent_attempts(now);
  const bool trusted = address == own_device || tables.attempts(user, stored_source(user, address)).trusted;
  auto wait = count_one(tables, user, address, guesses_of_source, now);
  if (!wait && !trusted) wait = count_one(tables, user, all_strangers, guesses_of_strangers, now);
  if (!wait) return {};
  return problem(Code::rate_limited,
                 fmt::format("Too many wrong passwords for this account. Try again in {}, or use a recovery link.",
                             wait_in_words(*wait)));
}

void Throttle::trust(AccountTables& tables, UserId user, const std::string& address, Millis now) const {
  if (lifted_) return;
  tables.set_attempts(user, stored_source(user, address), {.clear_at = now, .trusted = true});
  tables.keep_newest_trusted(user, max_trusted_sources);
}

Result<> Throttle::count_mail(AccountTables& tables, LinkPurpose purpose, UserId about, const std::string& mail,
                              Millis now) const {
  if (lifted_) return {};
  tables.drop_spent_attempts(now);
  // Anybody can name an address for confirmation, so those letters are counted over all accounts together.
  const UserId holder = purpose == LinkPurpose::confirmation ? 0 : about;
  const auto wait = count_one(tables, holder, "letters to " + folded(mail), mails_to_address, now);
  if (!wait) return {};
  return problem(Code::rate_limited,
                 fmt::format("Too many mails have gone to this address. Try again in {}.", wait_in_words(*wait)));
}

}  // namespace bivouac
