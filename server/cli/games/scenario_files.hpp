#pragma once

#include <expected>
#include <filesystem>
#include <map>
#include <string>

#include "server/match/model/catalog.hpp"

namespace bivouac {

// The battle, or a line for each mistake as FILE:LINE: CAUSE. Its id is the file's name without the ending.
std::expected<Battle, std::string> read_battle_file(const Catalog& catalog, const std::filesystem::path& file);

void offer_shipped_battles(Catalog& catalog);

// The host's own scenarios. One with the name of a shipped scenario takes its place.
class ScenarioFolder {
 public:
  // Throws if the folder cannot be read.
  ScenarioFolder(Catalog& catalog, std::filesystem::path folder);

  // Reads what is new or changed. A file with mistakes is logged once and not offered.
  void refresh();

 private:
  using Stamps = std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

  [[nodiscard]] Stamps look() const;

  Catalog& catalog_;
  std::filesystem::path folder_;
  std::vector<std::shared_ptr<const Battle>> shipped_;
  std::map<std::filesystem::path, std::shared_ptr<const Battle>> own_;
  Stamps stamps_;
};

}  // namespace bivouac
