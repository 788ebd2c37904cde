#pragma once

#include "server/net/requests/context.hpp"

namespace bivouac {

// A file of the web client, or its page for any path outside /assets: the client does its own routing.
HttpResponse serve_client(const HttpRequest& request, const WebSettings& settings);

}  // namespace bivouac
