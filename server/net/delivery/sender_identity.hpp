#pragma once

#include <optional>
#include <string>

#include "server/net/transport/http.hpp"

namespace bivouac {

// How this server introduces itself to mail servers and chat services.
struct SenderIdentity {
  std::optional<Url> site;  // from --public-url
  std::string version;
};

}  // namespace bivouac
