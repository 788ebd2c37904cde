#include "server/net/client_files.hpp"

#include <array>

#include "server/net/routes/call.hpp"

namespace bivouac {
namespace {

std::string media_type(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, const char*>, 8> types{{
      {".html", "text/html; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".json", "application/json"},
      {".txt", "text/plain; charset=utf-8"},
      {".svg", "image/svg+xml"},
      {".png", "image/png"},
      {".woff2", "font/woff2"},
  }};
  for (const auto& [ending, type] : types) {
    if (name.ends_with(ending)) return type;
  }
  return "application/octet-stream";
}

}  // namespace

HttpResponse serve_client(const HttpRequest& request, const WebSettings& settings) {
  const bool asset = request.path.starts_with("/assets/");
  const std::string name = asset ? request.path.substr(1) : "index.html";
  const bool may_zip = request.headers.get("accept-encoding").contains("gzip");
  std::optional<std::string> zipped;
  std::optional<std::string> plain;
  if (!name.contains("..")) {
    if (may_zip) zipped = settings.client_file(name + ".gz");
    if (!zipped) plain = settings.client_file(name);
  }
  if (!zipped && !plain) return error_response({Code::not_found, "There is no such file."});

  // An asset's name holds the hash of its content.
  HttpResponse response{200,
                        {{"Content-Type", media_type(name)},
                         {"Cache-Control", asset ? "public, max-age=31536000, immutable" : "no-cache"},
                         {"Vary", "Accept-Encoding"}}};
  if (zipped) response.headers.emplace_back("Content-Encoding", "gzip");
  response.body = zipped ? *std::move(zipped) : *std::move(plain);
  return response;
}

}  // namespace bivouac
