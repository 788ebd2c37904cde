#pragma once

#include <sys/stat.h>

#include <string>

#include "server/store/sqlite/connection.hpp"

namespace bivouac {

// SQLite goes on writing to files that have been removed or replaced, and none of that outlives the process. This
// tells whether a connection's files are still the ones that the next start would find.
class OpenFiles {
 public:
  enum class Fate { in_place, gone, replaced, overwritten };
  struct Fates {
    Fate database;
    Fate log;
    Fate log_index;

    [[nodiscard]] bool all_in_place() const;
  };

  // The database must be in WAL mode.
  explicit OpenFiles(SqliteConnection& sql);

  // A log may be empty, but not just after a write.
  Fates look(bool just_written);
  // For the host.
  [[nodiscard]] std::string in_words(const Fates& fates) const;
  [[nodiscard]] const std::string& log_path() const { return log_.path; }

 private:
  struct File {
    explicit File(std::string name);
    Fate look();

    std::string path;
    struct stat seen{};
  };

  SqliteConnection& sql_;
  File database_;
  File log_;
  File log_index_;
};

}  // namespace bivouac
