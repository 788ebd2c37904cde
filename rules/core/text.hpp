#pragma once

#include <string>
#include <string_view>

namespace bivouac {

// The form in which names are compared: without letter case, Unicode normal form or outer spaces.
std::string folded(std::string_view name);

inline bool same_name(std::string_view one, std::string_view other) { return folded(one) == folded(other); }

std::string_view trimmed(std::string_view text);

// Text made safe between XML tags and inside a quoted attribute.
std::string xml_escaped(std::string_view text);

}  // namespace bivouac
