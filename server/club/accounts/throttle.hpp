#pragma once

#include <string>

#include "server/club/accounts/tables.hpp"

namespace bivouac {

// So many at once, and then one more each `refill`.
struct Pace {
  int burst;
  Millis refill;
};

// One address runs out long before strangers as a whole do, so one stranger shuts out only themselves.
inline constexpr Pace guesses_of_source{10, std::chrono::minutes(3)};
inline constexpr Pace guesses_of_strangers{30, std::chrono::minutes(1)};
// It refills sooner than a recovery link expires, so whoever spends it has left the owner a link that works.
inline constexpr Pace mails_to_address{5, std::chrono::minutes(30)};
inline constexpr int max_trusted_sources = 20;

// Counts that live in the database, so that they hold across servers and restarts. Each call is part of a transaction.
class Throttle {
 public:
  explicit Throttle(bool lifted) : lifted_(lifted) {}

  // Counts a password before it is checked, so that guesses sent together are all counted.
  Result<> count_guess(AccountTables& tables, UserId user, const std::string& address, Millis now) const;
  // Clears the address's count. From now on strangers' guesses are not held against it.
  void trust(AccountTables& tables, UserId user, const std::string& address, Millis now) const;

  Result<> count_mail(AccountTables& tables, LinkPurpose purpose, UserId about, const std::string& mail,
                      Millis now) const;

 private:
  bool lifted_;
};

// Stands for the address of someone who is logged in already, and whom strangers therefore cannot hinder.
inline const std::string own_device = "own device";

}  // namespace bivouac
