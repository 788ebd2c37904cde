#include "server/cli/public_url.hpp"

#include <fmt/format.h>

namespace bivouac {

Url checked_public_url(const std::string& text) {
  const auto url = parse_site_url(text);
  if (!url) {
    throw std::runtime_error(
        fmt::format("--public-url {}: give a URL such as https://games.example.org or https://example.org/games, with "
                    "only letters, digits and -._~ in its path",
                    text));
  }
  // Requests are read with or without the site's path, so it must not look like one of them.
  for (const char* own : {"/api/", "/assets/", "/healthz/", "/readyz/"}) {
    if ((url->path + '/').starts_with(own))
      throw std::runtime_error(
          fmt::format("--public-url {}: Bivouac uses {} itself, so choose another path", text, own));
  }
  return *url;
}

}  // namespace bivouac
