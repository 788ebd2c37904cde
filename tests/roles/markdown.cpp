#include "tests/roles/markdown.hpp"

#include <fmt/format.h>

#include <cctype>
#include <sstream>

#include "rules/core/text.hpp"

namespace bivouac::test {
namespace {

std::vector<std::string> lines_outside_fences(const std::string& page) {
  std::vector<std::string> lines;
  std::istringstream stream(page);
  bool fenced = false;
  for (std::string line; std::getline(stream, line);) {
    if (trimmed(line).starts_with("```")) {
      fenced = !fenced;
    } else if (!fenced) {
      lines.push_back(line);
    }
  }
  return lines;
}

}  // namespace

std::string anchor_of(std::string_view heading) {
  std::string anchor;
  for (const unsigned char letter : trimmed(heading)) {
    if (letter == ' ') anchor += '-';
    if (std::isalnum(letter) != 0 || letter == '-' || letter == '_') anchor += static_cast<char>(std::tolower(letter));
  }
  return anchor;
}

std::set<std::string> anchors_in(const std::string& page) {
  std::set<std::string> anchors;
  for (const std::string& line : lines_outside_fences(page)) {
    if (!line.starts_with('#')) continue;
    const std::string anchor = anchor_of(line.substr(line.find(' ') + 1));
    std::string numbered = anchor;
    for (int repeat = 1; !anchors.insert(numbered).second; ++repeat) numbered = fmt::format("{}-{}", anchor, repeat);
  }
  return anchors;
}

std::vector<std::string> links_in(const std::string& page) {
  std::vector<std::string> links;
  for (const std::string& line : lines_outside_fences(page)) {
    bool in_code = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
      if (line[at] == '`') in_code = !in_code;
      if (in_code || line.compare(at, 2, "](") != 0) continue;
      const std::size_t start = at + 2;
      links.push_back(line.substr(start, line.find_first_of(" )", start) - start));
    }
  }
  return links;
}

}  // namespace bivouac::test
