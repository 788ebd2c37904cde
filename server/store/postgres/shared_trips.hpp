#pragma once

#include <memory>
#include <span>
#include <vector>

#include "server/store/postgres/connection.hpp"

namespace bivouac {

// Lets the tasks of one transaction share their trips to the database, so that a group of any size makes only as many
// as its longest task.
//
// A task that needs an answer is stopped, by an exception, and the next has its turn. When all have asked, one trip
// brings every answer. Each task then runs again from its start: what it sent before is skipped, and what it asked is
// answered from memory, so that it comes one answer further.
class SharedTrips {
 public:
  explicit SharedTrips(PgConnection& connection) : connection_(connection) {}

  // False as soon as one of them gives false.
  bool run(std::span<const SqlTask> tasks);

  // These two take the statements of the task that is running.
  void send(const char* statement, std::span<const SqlValue> values);
  int ask(const char* statement, std::span<const SqlValue> values, const std::function<void(const Row&)>& each);

 private:
  struct Sent {
    std::size_t fingerprint;
    std::shared_ptr<const PgAnswer> answer;
  };
  struct Progress {
    const SqlTask* task;
    std::vector<Sent> sent;
  };

  std::shared_ptr<const PgAnswer> send_once(const char* statement, std::span<const SqlValue> values);

  PgConnection& connection_;
  Progress* running_ = nullptr;
  std::size_t statements_seen_ = 0;  // in this run of that task
};

}  // namespace bivouac
