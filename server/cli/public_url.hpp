#pragma once

#include <string>

#include "server/net/transport/http.hpp"

namespace bivouac {

// What --public-url gives. Throws, with words for the host, if a site cannot live there.
Url checked_public_url(const std::string& text);

}  // namespace bivouac
