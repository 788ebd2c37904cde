#pragma once

#include <string>
#include <string_view>

namespace bivouac::tabletop {

// The lean form of an encoded Update, as the comments in tabletop.proto describe it. A whole view stays as it is.
// clients/web/src/tabletop/lean.ts turns it back.
std::string lean_update(std::string_view update);

}  // namespace bivouac::tabletop
