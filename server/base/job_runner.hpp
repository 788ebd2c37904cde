#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "server/base/change_hints.hpp"
#include "server/base/job_tables.hpp"

namespace bivouac {

// Claims the jobs that fall due, and runs them. A job whose server dies is run again by any server once its claim
// has lapsed, so a handler must be safe to repeat.
class JobRunner {
 public:
  static constexpr Millis lease{9000};
  static constexpr int most_of_a_kind = 32;

  // When to run it again, if ever. After a problem or a throw it is tried again with back-off.
  using Again = std::optional<Millis>;
  using Handler = std::function<void(const Job&, Done<Again>)>;

  // `shared` says whether other servers write to the same database.
  JobRunner(Loop& loop, JobStore& store, ChangeHints& hints, bool shared);

  void handle(std::string_view kind, Handler handler);

 private:
  struct Kind {
    Handler handler;
    std::map<std::string, Job> in_hand;  // by subject
  };

  void look_at(Millis time);
  void look();
  void run(const Job& job);
  void finish(const Job& job, const Result<Again>& result);
  void renew_claims();

  Loop& loop_;
  JobStore& store_;
  std::string holder_;
  std::map<std::string, Kind> kinds_;
  bool alone_and_new_;  // so any claim is that of a server that has gone
  std::optional<SteadyTime> next_look_;
  Timer look_timer_;
  Timer renew_timer_;
};

}  // namespace bivouac
