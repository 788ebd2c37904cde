#include "server/base/user_text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include "rules/core/text.hpp"
#include "server/base/secrets.hpp"

namespace bivouac {
namespace {

// These would break the line, or turn round the text that follows it on a page.
bool disturbs_layout(utf8proc_int32_t character) {
  const auto category = utf8proc_category(character);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP ||
         (character >= 0x202A && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
}

bool is_visible(utf8proc_int32_t character) {
  const auto* property = utf8proc_get_property(character);
  return property->category != UTF8PROC_CATEGORY_ZS && property->category != UTF8PROC_CATEGORY_CF &&
         property->ignorable == 0;
}

}  // namespace

Result<std::string> checked_line(std::string_view text, std::string_view what, std::size_t max_characters) {
  auto line = normalised(trimmed(text), UTF8PROC_COMPOSE);
  if (!line) return problem(Code::bad_request, fmt::format("{} must be UTF-8 text.", what));
  const utf8proc_ssize_t size = std::ssize(*line);

  std::size_t characters = 0;
  bool visible = false;
  for (utf8proc_ssize_t at = 0; at < size; ++characters) {
    utf8proc_int32_t character = 0;
    at += utf8proc_iterate(bytes_of(*line) + at, size - at, &character);
    if (disturbs_layout(character)) {
      return problem(Code::bad_request, fmt::format("{} cannot hold line breaks or control characters.", what));
    }
    visible = visible || is_visible(character);
  }
  if (!visible) return problem(Code::bad_request, fmt::format("{} cannot be empty.", what));
  if (characters > max_characters) {
    return problem(Code::too_large, fmt::format("{} can have at most {} characters.", what, max_characters));
  }
  return *std::move(line);
}

}  // namespace bivouac
