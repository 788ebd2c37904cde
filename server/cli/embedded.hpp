#pragma once

#include <span>
#include <string_view>

namespace bivouac {

struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

// The build writes these from rules/scenarios and from the built web client.
std::span<const EmbeddedFile> embedded_scenarios();
std::span<const EmbeddedFile> embedded_client();

}  // namespace bivouac
