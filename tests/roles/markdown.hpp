// As much of Markdown as the checks of the manual need.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace bivouac::test {

// As GitHub makes it: "Taking a seat" is at #taking-a-seat.
std::string anchor_of(std::string_view heading);
std::set<std::string> anchors_in(const std::string& page);
// Where each link and image points, but for those in code.
std::vector<std::string> links_in(const std::string& page);

}  // namespace bivouac::test
