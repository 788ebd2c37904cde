#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bivouac {

struct Headers : std::vector<std::pair<std::string, std::string>> {
  using vector::vector;

  // The name of a header that was received is kept in lower case.
  void add_received(std::string_view name, std::string_view value) {
    for (char& letter : emplace_back(name, value).first) {
      if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
  }

  // A header that came more than once is given as one, joined by commas.
  [[nodiscard]] std::string get(std::string_view name) const {
    std::string joined;
    for (const auto& [key, value] : *this) {
      if (key == name) joined.append(joined.empty() ? "" : ",").append(value);
    }
    return joined;
  }
};

struct HttpRequest {
  std::string method;
  std::string path;
  std::map<std::string, std::string> query;
  Headers headers;
  std::string body;
  std::string peer;  // the address at the other end of the socket
};

struct HttpResponse {
  int status = 200;
  Headers headers;
  std::string body;
  // Instead of `body`, for a large answer: one copy for all who get it. The transport unpacks it as it goes for a
  // client that does not take gzip.
  std::shared_ptr<const std::string> gzipped;
};

// The status line and the headers, as they are sent.
std::string head_of(const HttpResponse& response, std::string_view reason, std::size_t body_bytes);
// Adds what can be made of the header lines in the start of a request that is wrong.
void salvage_headers(std::string_view received, Headers& headers);
bool takes_gzip(const Headers& request_headers);

// An http or https URL.
struct Url {
  bool secure;
  std::string host;  // without the brackets of an IPv6 address
  std::string port;
  std::string origin;  // as a browser writes it
  std::string path;
  std::string fragment;
};

std::optional<Url> parse_url(std::string_view text);
// The address of a site. Its path has no slash at the end, and can stand as it is in a page, a link or a cookie.
std::optional<Url> parse_site_url(std::string_view text);
// Fills a request's path and query; false if the target is not one.
bool parse_target(std::string_view target, HttpRequest& request);

// An IP address in its usual form, with IPv4 taken out of its IPv6 wrapping; nothing if it is not one.
std::optional<std::string> normal_address(const std::string& text);
// Whether an address lies in a range, given as an address or as ADDRESS/BITS; nothing if the range is neither.
std::optional<bool> address_in(const std::string& address, const std::string& range);
// What limits are counted by: an IPv4 address, or the /64 of an IPv6 one, since one subscriber has all of that.
std::string subscriber_of(const std::string& address);

}  // namespace bivouac
