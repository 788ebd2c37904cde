#pragma once

#include <string>

#include "server/base/loop.hpp"

namespace bivouac {

// Such as "Fri 15 Jan 2027, 09:00 UTC": the web client's form, for a reader whose time zone is not known.
std::string time_in_words(Millis time);

}  // namespace bivouac
