#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "server/store/commit_group.hpp"
#include "server/store/sql_tables.hpp"
#include "server/store/store_thread.hpp"

namespace bivouac {

// A connection and a thread for commits, and another of each for queries. Work that arrives during one commit shares
// the next. Each thread answers in the order asked.
class Database final : public Storage {
 public:
  Database(std::unique_ptr<Sql> sql, Loop& loop);

  [[nodiscard]] bool shared() const override { return writer_->is_postgres(); }
  // How many tasks the database has failed.
  [[nodiscard]] std::uint64_t failures() const { return failures_; }

 private:
  void enqueue(StoreTask task) override { commits_.push(std::move(task)); }
  void enqueue_query(StoreTask task) override { queries_.push(std::move(task)); }
  void run_commits(std::vector<StoreTask> tasks);
  void run_queries(std::vector<StoreTask> tasks);
  void answer_on_loop(std::vector<StoreTask> tasks, std::vector<ChangeHint> hints);

  Loop& loop_;
  std::unique_ptr<Sql> writer_;
  std::unique_ptr<Sql> reader_ = writer_->open_reader();
  SqlTables writer_tables_{*writer_};
  SqlTables reader_tables_{*reader_};
  std::atomic<std::uint64_t> failures_ = 0;
  StoreThread commits_;
  StoreThread queries_;
};

}  // namespace bivouac
