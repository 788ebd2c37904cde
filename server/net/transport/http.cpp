#include "server/net/transport/http.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/url/parse.hpp>
#include <boost/url/url.hpp>
#include <cctype>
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

bool is_unreserved(char byte) {
  return std::isalnum(static_cast<unsigned char>(byte)) != 0 || std::string_view("-._~").contains(byte);
}

bool starts_with_escape(std::string_view text) {
  const auto is_hex = [](unsigned char digit) { return std::isxdigit(digit) != 0; };
  return text.size() >= 3 && text[0] == '%' && is_hex(text[1]) && is_hex(text[2]);
}

// Browsers send as they are several bytes that RFC 3986 wants escaped, such as | and a lone %.
std::string strictly_escaped(std::string_view target) {
  std::string escaped;
  for (; !target.empty(); target.remove_prefix(1)) {
    const char byte = target.front();
    if (is_unreserved(byte) || std::string_view("!$&'()*+,;=:@/?").contains(byte) || starts_with_escape(target)) {
      escaped += byte;
    } else {
      escaped += fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    }
  }
  return escaped;
}

// A target may be a whole URL (RFC 9112, 3.2.2).
std::string_view without_origin(std::string_view target) {
  if (!target.starts_with("http://") && !target.starts_with("https://")) return target;
  const std::size_t path = target.find('/', target.find("://") + 3);
  return path == std::string_view::npos ? "/" : target.substr(path);
}

}  // namespace

std::string head_of(const HttpResponse& response, std::string_view reason, std::size_t body_bytes) {
  std::string head = fmt::format("HTTP/1.1 {} {}\r\n", response.status, reason);
  for (const auto& [name, value] : response.headers) head.append(name).append(": ").append(value).append("\r\n");
  return head + fmt::format("Content-Length: {}\r\n\r\n", body_bytes);
}

void salvage_headers(std::string_view received, Headers& headers) {
  for (std::size_t end = received.find("\r\n"); end != std::string_view::npos; end = received.find("\r\n")) {
    const std::string_view line = received.substr(0, end);
    if (line.empty()) return;
    if (const std::size_t colon = line.find(':'); colon != std::string_view::npos)
      headers.add_received(line.substr(0, colon), line.substr(colon + 1));
    received.remove_prefix(end + 2);
  }
}

bool takes_gzip(const Headers& request_headers) {
  std::string codings = request_headers.get("accept-encoding");
  std::erase(codings, ' ');
  const std::size_t at = codings.find("gzip");
  if (at == std::string::npos) return false;
  const std::string offer = codings.substr(at, codings.find(',', at) - at);
  // A weight of nought refuses it.
  return !offer.contains(";q=") || offer.find_first_of("123456789") != std::string::npos;
}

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

std::optional<Url> parse_site_url(std::string_view text) {
  auto url = parse_url(text);
  if (!url) return std::nullopt;
  std::string& path = url->path;
  if (path.ends_with('/')) path.pop_back();
  const bool plain = std::ranges::all_of(path, [](char byte) { return byte == '/' || is_unreserved(byte); });
  return plain && !(path + '/').contains("//") && !path.contains("/.") ? url : std::nullopt;
}

bool parse_target(std::string_view target, HttpRequest& request) {
  const std::string escaped = strictly_escaped(without_origin(target));
  const auto parsed = boost::urls::parse_origin_form(escaped);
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
