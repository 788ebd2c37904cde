#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bivouac {

// An encoded message, compressed if that makes it shorter. A step tells four viewers much the same, so it packs well.
std::string packed(std::string message);
// Takes what `packed` gave, or a message that was never packed. Nothing if it is damaged.
std::optional<std::string> unpacked(std::string_view bytes);

}  // namespace bivouac
