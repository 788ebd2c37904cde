#include "server/club/time_in_words.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

namespace bivouac {

std::string time_in_words(Millis time) {
  const std::tm utc = fmt::gmtime(std::chrono::duration_cast<std::chrono::seconds>(time).count());
  return fmt::format("{0:%a} {1} {0:%b %Y, %H:%M} UTC", utc, utc.tm_mday);
}

}  // namespace bivouac
