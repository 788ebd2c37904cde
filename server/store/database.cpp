#include "server/store/database.hpp"

namespace bivouac {

Database::Database(std::unique_ptr<Sql> sql, Loop& loop)
    : loop_(loop),
      writer_(std::move(sql)),
      commits_(loop, [this](std::vector<StoreTask> tasks) { run_commits(std::move(tasks)); }),
      queries_(loop, [this](std::vector<StoreTask> tasks) { run_queries(std::move(tasks)); }) {}

void Database::run_commits(std::vector<StoreTask> tasks) {
  auto hints = commit_group(writer_tables_, tasks);
  answer_on_loop(std::move(tasks), std::move(hints));
}

void Database::run_queries(std::vector<StoreTask> tasks) {
  // Those that are waiting would each take as long to find that the database is away.
  Result<> reached;
  for (StoreTask& task : tasks) {
    if (reached) reached = run_query(reader_tables_, task);
    if (!reached) task.stored = reached;
    std::vector<StoreTask> one;
    one.push_back(std::exchange(task, {}));
    answer_on_loop(std::move(one), {});
  }
}

// The tasks are handed over whole: what they captured must be destroyed on the loop.
void Database::answer_on_loop(std::vector<StoreTask> tasks, std::vector<ChangeHint> hints) {
  for (const StoreTask& task : tasks) failures_ += task.stored ? 0 : 1;
  loop_.post([this, tasks = std::move(tasks), hints = std::move(hints)] { answer(tasks, hints); });
}

}  // namespace bivouac
