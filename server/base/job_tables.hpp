#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/loop.hpp"
#include "server/base/store.hpp"

namespace bivouac {

// Something that one server must do at a given time. There is at most one for each kind and subject.
struct Job {
  std::string kind;
  std::string subject;
  Millis due;
  int failures;  // in a row
  std::int64_t version;
};

// A call throws if the database fails.
class JobTables {
 public:
  virtual ~JobTables() = default;

  // Either of these makes a job that is in hand run once more.
  virtual void schedule(std::string_view kind, const std::string& subject, Millis due) = 0;
  // Leaves an earlier time alone.
  virtual void schedule_no_later(std::string_view kind, const std::string& subject, Millis due) = 0;
  virtual void cancel(std::string_view kind, const std::string& subject) = 0;

  // The rest is for JobRunner. A claim lapses at `until`.
  virtual std::vector<Job> claim(const std::string& kind, const std::string& holder, Millis now, Millis until,
                                 int most) = 0;
  virtual void renew(const Job& job, const std::string& holder, Millis until) = 0;
  virtual void finish(const Job& job, const std::string& holder, std::optional<Millis> again, int failures) = 0;
  virtual void drop_claims() = 0;
  virtual std::optional<Millis> next_due(const std::string& kind) = 0;
};

// Its transactions wait for no other server's.
using JobStore = Store<JobTables>;

}  // namespace bivouac
