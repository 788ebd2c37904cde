#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bivouac {

// What utf8proc_map gives with these options, or nothing if the text is not UTF-8. That function's time grows with the
// square of a run of accents, so it must not be given a stranger's text.
std::optional<std::string> normalised(std::string_view text, unsigned utf8proc_options);

// The form in which names are compared: without letter case, Unicode normal form or outer spaces.
std::string folded(std::string_view name);

inline bool same_name(std::string_view one, std::string_view other) { return folded(one) == folded(other); }

std::string_view trimmed(std::string_view text);

// The first letters of UTF-8 text.
std::string_view first_letters(std::string_view text, std::size_t count);
// For repeating a text of any length in a sentence: a long one is cut, and ends in an ellipsis.
std::string abridged(std::string_view text);

// Text made safe between XML tags and inside a quoted attribute.
std::string xml_escaped(std::string_view text);

}  // namespace bivouac
