#include "server/net/transport/http.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <array>
#include <boost/url/parse.hpp>
#include <boost/url/url.hpp>
#include <charconv>

namespace bivouac {
namespace {

// IPv4 is held in its IPv6 wrapping, ::ffff:a.b.c.d.
using Address = std::array<unsigned char, 16>;
constexpr Address v4_wrapping{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};
constexpr int v4_offset = 12;

std::optional<Address> read_address(const std::string& text) {
  Address address = v4_wrapping;
  if (inet_pton(AF_INET, text.c_str(), &address[v4_offset]) == 1) return address;
  if (inet_pton(AF_INET6, text.substr(0, text.find('%')).c_str(), address.data()) == 1) return address;
  return std::nullopt;
}

bool is_v4(const Address& address) {
  return std::equal(address.begin(), address.begin() + v4_offset, v4_wrapping.begin());
}

std::string written(const Address& address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  return is_v4(address) ? inet_ntop(AF_INET, &address[v4_offset], text.data(), text.size())
                        : inet_ntop(AF_INET6, address.data(), text.data(), text.size());
}

Address first_bits(Address address, int bits) {
  for (unsigned char& byte : address) {
    byte &= static_cast<unsigned char>(0xff00U >> static_cast<unsigned>(std::clamp(bits, 0, 8)));
    bits -= 8;
  }
  return address;
}

}  // namespace

std::optional<Url> parse_url(std::string_view text) {
  const auto parsed = boost::urls::parse_uri(text);
  if (!parsed) return std::nullopt;
  boost::urls::url url(*parsed);
  url.normalize_scheme().normalize_authority();
  const bool secure = url.scheme() == "https";
  if ((!secure && url.scheme() != "http") || url.encoded_host().empty() || url.has_userinfo()) return std::nullopt;
  const std::string usual_port = secure ? "443" : "80";
  const std::string port = url.port().empty() ? usual_port : std::string(url.port());
  const std::string origin =
      std::string(url.scheme()) + "://" + std::string(url.encoded_host()) + (port == usual_port ? "" : ":" + port);
  return Url{secure, url.host_address(), port, origin, url.path(), url.fragment()};
}

bool parse_target(std::string_view target, HttpRequest& request) {
  const auto parsed = boost::urls::parse_origin_form(target);
  if (!parsed) return false;
  // The path stays encoded: no route or file has a name that needs it decoded, and so it is plain ASCII in messages.
  request.path = std::string(parsed->encoded_path());
  for (const auto& parameter : parsed->params()) request.query[parameter.key] = parameter.value;
  return true;
}

std::optional<std::string> normal_address(const std::string& text) {
  const auto address = read_address(text);
  return address ? std::optional(written(*address)) : std::nullopt;
}

std::optional<bool> address_in(const std::string& address, const std::string& range) {
  const std::size_t slash = range.find('/');
  const auto base = read_address(range.substr(0, slash));
  if (!base) return std::nullopt;
  int bits = 128;
  if (slash != std::string::npos) {
    const auto [end, error] = std::from_chars(range.data() + slash + 1, range.data() + range.size(), bits);
    if (error != std::errc() || end != range.data() + range.size() || bits < 0 || bits > 128) return std::nullopt;
    if (!range.contains(':')) bits += v4_offset * 8;
    if (bits > 128) return std::nullopt;
  }
  const auto candidate = read_address(address);
  return candidate && first_bits(*candidate, bits) == first_bits(*base, bits);
}

std::string subscriber_of(const std::string& address) {
  const auto read = read_address(address);
  if (!read) return address;
  return written(is_v4(*read) ? *read : first_bits(*read, 64));
}

}  // namespace bivouac
