#pragma once

#include <string>

#include "server/net/requests/context.hpp"

namespace bivouac {

// Who a request says that it is from, and what can be believed of that.
struct Visitor {
  std::string address;  // what limits are counted by
  std::string token;
  bool by_cookie = false;
  bool has_origin = false;
  bool foreign_origin = false;
  bool secure = false;  // the browser reached us by https
  std::string cookie_path = "/";
};

Visitor visitor_of(const HttpRequest& request, const WebSettings& settings);
bool is_trusted_proxy(const std::string& address, const WebSettings& settings);

// A browser sends its cookie whichever page asks it to, so a request that acts by cookie must come from our own.
Result<> check_origin(const Visitor& visitor);

// The value of a Set-Cookie header. An empty token removes the cookie.
std::string session_cookie(const std::string& token, const Visitor& visitor);

// A cookie that is no longer known is nobody, since its owner cannot see it to remove it. A wrong token is an error.
void identify(People& people, const Visitor& visitor, Done<Caller> done);

}  // namespace bivouac
