#pragma once

#include <string>

#include "server/net/transport/http.hpp"

namespace bivouac {

// Such as "Firefox on Windows", from the User-Agent. Only known words are taken from it.
std::string device_name(const HttpRequest& request);

}  // namespace bivouac
