#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "server/store/sqlite/checkpoints.hpp"
#include "server/store/sqlite/connection.hpp"
#include "server/store/sqlite/descriptor.hpp"
#include "server/store/sqlite/open_files.hpp"

namespace bivouac {

// Keeps other servers out. It is on a side file, so that a backup can still read the database.
class ServerLock {
 public:
  explicit ServerLock(const std::filesystem::path& database);

 private:
  Descriptor file_;
};

// A server's connection for commits. A commit succeeds only if it is in the files that the next start would find. Once
// those are lost, it saves a copy of what it still has open, and every transaction fails.
class SqliteWriter final : private ServerLock, public SqliteConnection {
 public:
  // That copy goes into the first of `rescue_folders` that takes it.
  SqliteWriter(const std::filesystem::path& file, std::vector<std::filesystem::path> rescue_folders);

  void begin() override;
  void commit() override;
  std::unique_ptr<Sql> open_reader() override;

 private:
  [[nodiscard]] Unreachable loss() const;
  void give_up(const OpenFiles::Fates& fates);
  void rescue();
  void put_log_away(const OpenFiles::Fates& fates);

  std::vector<std::filesystem::path> rescue_folders_;
  std::optional<OpenFiles> files_;
  std::shared_ptr<Checkpoints> checkpoints_;
  int pages_in_log_ = 0;  // as the last commit left it; 0 if that wrote nothing
  bool lost_ = false;
  std::filesystem::path rescued_;  // empty until a copy has been saved
  std::optional<std::chrono::steady_clock::time_point> next_rescue_;
};

}  // namespace bivouac
