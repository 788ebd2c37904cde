#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "server/store/commit_group.hpp"
#include "server/store/sql_tables.hpp"

namespace bivouac {

// The store's thread. Work that arrives during one commit shares the next, and is answered in the order asked.
class Database final : public Storage {
 public:
  Database(std::unique_ptr<Sql> sql, Loop& loop);
  // Finishes the work that it has been given.
  ~Database() override;

  [[nodiscard]] bool shared() const override { return sql_->is_postgres(); }
  // How many tasks the database has failed.
  [[nodiscard]] std::uint64_t failures() const { return failures_; }

 private:
  void enqueue(StoreTask task) override;
  void wake_store();
  void serve();

  std::unique_ptr<Sql> sql_;
  SqlTables tables_;
  Loop& loop_;
  std::vector<StoreTask> gathered_;  // the loop's own
  std::mutex mutex_;
  std::condition_variable work_arrived_;
  std::vector<StoreTask> waiting_;
  bool stopping_ = false;
  std::atomic<std::uint64_t> failures_ = 0;
  std::thread thread_;
};

}  // namespace bivouac
