#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <stop_token>
#include <vector>

#include "server/store/sqlite/connection.hpp"
#include "server/store/sqlite/open_files.hpp"

namespace bivouac {

// The backups of one database. They are numbered, and their age is by number alone, so a wrong clock cannot make the
// newest look old. Other files in the folder are left alone. A call throws if it fails.
class BackupFolder {
 public:
  using Time = std::chrono::system_clock::time_point;

  // Makes the folder if it is missing. A server must have the database open.
  BackupFolder(const std::filesystem::path& folder, const std::filesystem::path& database);

  [[nodiscard]] std::optional<Time> time_of_newest() const;
  // Nothing if one is overdue, or if the newest seems to be from the future.
  [[nodiscard]] std::chrono::seconds wait_for_next(Time now, std::chrono::seconds interval) const;
  // Gives the new backup. It has its name only once it has been checked.
  std::filesystem::path add(Time now, const std::stop_token& stop = {});
  void keep_newest(std::size_t count) const;

 private:
  struct Backup {
    std::uint64_t number;
    Time time;
    std::filesystem::path file;
  };

  void make_folder() const;
  void require_room();
  [[nodiscard]] std::vector<Backup> newest_first() const;

  std::filesystem::path folder_;
  std::string prefix_;
  SqliteConnection database_;
  OpenFiles files_{database_};
};

}  // namespace bivouac
