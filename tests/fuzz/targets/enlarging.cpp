#include "tests/fuzz/targets/enlarging.hpp"

#include <sstream>
#include <vector>

#include "tests/support/files.hpp"

namespace bivouac::test {
namespace {

// libFuzzer's form: a word in quotes on each line, with \\, \" and \xAB.
std::vector<std::string> read_dictionary() {
  std::vector<std::string> words;
  std::istringstream lines(read_file(project_path("tests/fuzz/scenarios.dict")));
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with('"')) continue;
    std::string& word = words.emplace_back();
    for (std::size_t at = 1; at + 1 < line.size(); ++at) {
      if (line.compare(at, 2, "\\x") == 0) {
        word += static_cast<char>(std::stoi(line.substr(at + 2, 2), nullptr, 16));
        at += 3;
      } else {
        if (line[at] == '\\') ++at;
        word += line[at];
      }
    }
  }
  return words;
}

}  // namespace

std::string enlarged_scenario(std::string text, std::uint64_t seed) {
  static const std::vector<std::string> words = read_dictionary();
  if (text.empty()) return text;
  SeededDice dice(seed);
  std::size_t place = dice.below(text.size());
  if (dice.below(3) != 0) place = text.rfind('\n', place) + 1;
  const std::string piece =
      dice.below(3) == 0 ? text.substr(place, 1 + dice.below(40)) : words[dice.below(words.size())];
  // A key may not be given twice.
  const bool numbered = dice.below(2) == 0;
  std::string filling;
  for (int number = 0;; ++number) {
    const std::string next = (numbered ? std::to_string(number) : "") + piece;
    if (piece.empty() || text.size() + filling.size() + next.size() > max_scenario_bytes) break;
    filling += next;
  }
  return text.insert(place, filling);
}

}  // namespace bivouac::test
