#include "server/store/sqlite/writer.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>
#include <sqlite3.h>
#include <sys/file.h>

#include "server/base/secrets.hpp"
#include "server/store/sqlite/copy.hpp"
#include "server/store/sqlite/format.hpp"
#include "server/store/sqlite/gathering_vfs.hpp"

namespace bivouac {
namespace {

constexpr std::chrono::minutes pause_between_rescues{1};

class SqliteReader final : public SqliteConnection {
 public:
  SqliteReader(const std::filesystem::path& file, std::shared_ptr<Checkpoints> checkpoints)
      : SqliteConnection(file, SQLITE_OPEN_READONLY), checkpoints_(std::move(checkpoints)) {
    // The first read opens the log, by a name that may later be another's.
    script("PRAGMA temp_store = MEMORY; SELECT count(*) FROM sqlite_schema");
  }

  void begin_snapshot() override {
    checkpoints_->before_snapshot();
    SqliteConnection::begin_snapshot();
  }

 private:
  std::shared_ptr<Checkpoints> checkpoints_;
};

}  // namespace

ServerLock::ServerLock(const std::filesystem::path& database) : file_(database.string() + ".lock", O_RDWR | O_CREAT) {
  if (::flock(file_.number(), LOCK_EX | LOCK_NB) != 0) throw DatabaseError("another Bivouac server has it open");
}

SqliteWriter::SqliteWriter(const std::filesystem::path& file, std::vector<std::filesystem::path> rescue_folders)
    : ServerLock(file),
      SqliteConnection(file, SQLITE_OPEN_READWRITE, gathering_vfs()),
      rescue_folders_(std::move(rescue_folders)) {
  prepare_sqlite(*this);
  // Not before, since a migration may be larger than memory.
  script("PRAGMA cache_spill = OFF");
  files_.emplace(*this);
  checkpoints_ = std::make_shared<Checkpoints>(static_cast<int>(*one("PRAGMA page_size", {}, first_integer)));
  const auto note_pages = [](void* noted, sqlite3*, const char*, int pages) {
    *static_cast<int*>(noted) = pages;
    return SQLITE_OK;
  };
  sqlite3_wal_hook(handle(), note_pages, &pages_in_log_);
}

std::unique_ptr<Sql> SqliteWriter::open_reader() { return std::make_unique<SqliteReader>(file(), checkpoints_); }

void SqliteWriter::begin() {
  if (!lost_) return SqliteConnection::begin();
  if (next_rescue_ && *next_rescue_ <= std::chrono::steady_clock::now()) rescue();
  throw loss();
}

// The look comes after the write, or files that went in between would take an accepted order with them.
void SqliteWriter::commit() {
  pages_in_log_ = 0;
  SqliteConnection::commit();
  if (const auto fates = files_->look(pages_in_log_ > 0); !fates.all_in_place()) {
    give_up(fates);
    throw loss();
  }
  checkpoints_->after_commit(handle(), pages_in_log_);
}

// It is logged at each failure, so the end of the log must say what to do.
Unreachable SqliteWriter::loss() const {
  const std::string advice = rescued_.empty() ? "Keep the server running until the games have been rescued"
                                              : "Stop the server, and restore " + rescued_.string();
  return Unreachable{"its files were removed or replaced while the server ran. " + advice};
}

void SqliteWriter::give_up(const OpenFiles::Fates& fates) {
  lost_ = true;
  // Closing would write to the database, and remove whatever now has the log's name.
  sqlite3_db_config(handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  spdlog::error("{}. Orders are refused until the database has been restored and the server started again",
                files_->in_words(fates));
  rescue();
  put_log_away(fates);
}

void SqliteWriter::rescue() {
  const std::string name = fmt::format("{}{}-{}.db", rescue_prefix(file()),
                                       time_in_file_name(std::chrono::system_clock::now()), random_word(4));
  for (const std::filesystem::path& folder : rescue_folders_) {
    try {
      make_checked_copy(*this, folder / name);
      rescued_ = folder / name;
      spdlog::error("the games have been rescued into {}. Stop the server, and restore that copy", rescued_.string());
      next_rescue_.reset();
      return;
    } catch (const DatabaseError& error) {
      spdlog::warn("the games cannot be rescued into {}: {}", folder.string(), error.what());
    }
  }
  spdlog::error("the games have not been rescued. The server tries again each minute, for as long as it runs");
  next_rescue_ = std::chrono::steady_clock::now() + pause_between_rescues;
}

// The next start would apply the log to any file that has the database's name, and so ruin a replacement.
void SqliteWriter::put_log_away(const OpenFiles::Fates& fates) {
  using enum OpenFiles::Fate;
  // Into the open file, which is then whole by itself, wherever it has been moved.
  const bool emptied =
      fates.database != overwritten && fates.log != overwritten &&
      sqlite3_wal_checkpoint_v2(handle(), nullptr, SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr) == SQLITE_OK;
  if (emptied || fates.database == in_place || fates.log != in_place) return;
  const std::string aside = fmt::format("{}.old-{}", files_->log_path(), random_word(4));
  if (::rename(files_->log_path().c_str(), aside.c_str()) == 0) spdlog::warn("the old log has been moved to {}", aside);
}

}  // namespace bivouac
