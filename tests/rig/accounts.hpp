#pragma once

#include <ostream>
#include <string>

#include "tests/rig/host.hpp"

namespace bivouac::test {

inline const std::string usual_password = "powder and shot";

// Signs up with `usual_password`, and gives the token. With a guest's token, that guest becomes the account.
inline std::string account(Host& host, const std::string& name, const std::string& guest_token = "") {
  const std::string request = R"({"name": ")" + name + R"(", "password": ")" + usual_password + R"("})";
  return host.post("/accounts", request, guest_token).as<api::Session>().token();
}

inline Answer delete_account(Host& host, const std::string& token) {
  return host.post("/me/deletion", R"({"password": ")" + usual_password + R"("})", token);
}

// How somebody comes to sign up. Most have played first, so a story of accounts is told from both.
enum class Arrival { fresh, guest_with_game };
inline auto either_arrival() { return testing::Values(Arrival::fresh, Arrival::guest_with_game); }
inline void PrintTo(Arrival arrival, std::ostream* out) {
  *out << (arrival == Arrival::fresh ? "a fresh visitor" : "a guest with a game");
}

// Empty for a fresh visitor.
inline std::string token_on_arrival(Host& host, Arrival arrival) {
  return arrival == Arrival::fresh ? "" : host.start("picket-line").tokens[0];
}

}  // namespace bivouac::test
