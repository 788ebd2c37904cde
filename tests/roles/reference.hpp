#pragma once

#include <string>

namespace bivouac::test {

// The text of docs/api/reference.md, from the route table and the comments in proto/bivouac.
std::string api_reference();

}  // namespace bivouac::test
