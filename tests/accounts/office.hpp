// A server with a mail server, and the calls that the accounts' tests share.
#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "bivouac/v1/accounts.pb.h"
#include "server/club/accounts/links.hpp"
#include "tests/notices/postbag.hpp"
#include "tests/rig/accounts.hpp"
#include "tests/rig/client.hpp"
#include "tests/rig/world.hpp"

namespace bivouac::test {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

inline const std::string other_password = "a different one";
inline const std::string anns_address = "ann@example.org";

using Fields = std::vector<std::pair<std::string, std::string>>;
// A JSON object of strings, which must need no escapes.
std::string json_of(const Fields& fields);
// What follows the # of the first link in a text.
std::string key_in(const std::string& text);
std::string token_in(const Answer& answer);
// Every commit fails after the one that deletes somebody.
void fail_once_deleted(World& world);

class AccountOffice : public testing::Test {
 protected:
  explicit AccountOffice(ServeSettings settings = {.no_rate_limit = true, .bot_pace_ms = 0},
                         Arrival how = Arrival::fresh)
      : arrival(how), world(bag.attached_to(std::move(settings))) {}

  // With no token, they come by the office's `arrival`.
  Answer sign_up(const std::string& name, const Fields& more = {}, const std::string& token = "");
  Answer log_in(const std::string& name, const std::string& password = usual_password, const std::string& token = "");
  // Gives the token.
  std::string account_with_mail(const std::string& name, const std::string& mail);
  std::string api_token(const std::string& token, const std::string& name = "A script");
  Answer change_mail(const std::string& token, const std::string& mail);
  Answer confirm(const std::string& key) { return world.post("/accounts/confirmation", json_of({{"key", key}})); }
  Answer ask_recovery(const std::string& who);
  Answer erase(const std::string& token, const std::string& password = usual_password);
  Answer remove(const std::string& route, const std::string& token) { return world.call("DELETE", route, "", token); }

  // The name that a token goes by, or the refusal.
  std::string who_is(const std::string& token);
  std::vector<std::string> matches_of(const std::string& token);
  std::vector<std::string> names_in(const Table& table);
  // Those that have come since the last call.
  std::vector<std::string> letters(const std::string& mail);
  // There must be just one letter.
  std::string mailed_key(const std::string& mail);
  // As `bivouac admin` makes one.
  std::string hosts_key(const AccountLink& link);
  // Every value in every table.
  std::string all_that_is_stored();

  Arrival arrival;
  Postbag bag;
  World world;
};

}  // namespace bivouac::test
