#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>

#include "server/cli/app.hpp"
#include "server/store/commit_group.hpp"
#include "server/store/sql_tables.hpp"
#include "tests/rig/host.hpp"

namespace bivouac::test {

enum class Fault {
  none,
  commit_fails,
  answer_lost,  // the commit goes through, but is reported as failed
};

class ScratchDatabase;
class World;

// One clock and one database, for one World or for several. The database is a real SQLite in memory, or with
// BIVOUAC_ON_POSTGRES=1 a real PostgreSQL. Commits never overlap, since all runs in one thread.
struct Site {
  explicit Site(bool shared = true);

  bool shared;
  // Asked for each commit and each of the other servers.
  std::function<bool()> loses_hints = [] { return false; };
  SteadyTime steady_now;
  // What the system's clock is ahead of the steady one by. Changing it sets that clock.
  Millis clock_offset{1'800'000'000'000};
  std::shared_ptr<ScratchDatabase> postgres;
  std::shared_ptr<Sql> sql;
  std::vector<World*> servers;
  std::multimap<SteadyTime, std::pair<World*, std::weak_ptr<std::function<void()>>>> timers;
  std::size_t steps = 0;
};

// The whole server in this thread, with a clock and a disk that the test controls. Running one World runs all those of
// its site.
class World final : public Host, public Loop, public Storage {
 public:
  explicit World(ServeSettings settings = {.no_rate_limit = true, .bot_pace_ms = 0},
                 std::shared_ptr<Site> site = std::make_shared<Site>(false));
  ~World() override;

  Answer http(const std::string& method, const std::string& target, const Headers& headers,
              const std::string& body) override;
  // Its `receive` runs the server, and lets time pass only if the server waits for nothing else.
  std::unique_ptr<Pipe> connect(const Headers& headers) override;

  // Does one small piece of work, if there is any that needs no time to pass.
  bool step();
  // Does all that can be done without time passing.
  void settle();
  void pass(Millis time);
  // Loses whatever was not committed, and every socket.
  void crash();
  void crash_and_restart(Millis outage = {});

  [[nodiscard]] Millis now() const override { return steady_now().time_since_epoch() + site->clock_offset; }
  [[nodiscard]] SteadyTime steady_now() const override { return site->steady_now; }
  [[nodiscard]] Micros busy_time() const override { return busy_ += cost_of_a_frame; }
  [[nodiscard]] Timer after(Millis delay, std::function<void()> then) override;
  [[nodiscard]] bool shared() const override { return site->shared; }
  using Host::post;
  void post(std::function<void()> then) override {
    if (!crashed_) posted_.push_back(std::move(then));
  }
  void offload(std::function<void()> work, std::function<void()> then) override;
  void offload_long(std::function<void()> work, std::function<void()> then) override;

  ServeSettings settings;
  WebSettings web;
  std::string peer = "192.0.2.1";
  Micros cost_of_a_frame{};
  // Asked at each commit. A query has none.
  std::function<Fault()> fault = [] { return Fault::none; };
  // Asked for each answer of the store, and for each frame to a socket.
  std::function<bool()> callback_throws = [] { return false; };
  std::function<bool()> send_throws = [] { return false; };
  // How long the pool for long work takes over each piece.
  Millis time_of_long_work{};
  // Otherwise the test fails if the server has had to contain one.
  bool expects_throws = false;
  Catalog catalog;
  std::shared_ptr<Site> site;
  std::shared_ptr<Sql> sql;
  std::unique_ptr<App> app;

 private:
  class Link;
  class End;
  class FaultySql;

  void enqueue(StoreTask task) override { tasks_.push_back(std::move(task)); }
  void enqueue_query(StoreTask task) override { queries_.push_back(std::move(task)); }
  bool fire_timer(SteadyTime until);
  bool own_step();
  void run_waiting_tasks();
  void commit_waiting_tasks();
  void post_answers(std::vector<StoreTask>& tasks);
  [[nodiscard]] HttpRequest request(const std::string& method, const std::string& target, const Headers& headers) const;

  bool crashed_ = false;
  const std::uint64_t exceptions_before_ = contained_exceptions();
  mutable Micros busy_{};
  std::deque<std::function<void()>> posted_;
  std::vector<Timer> long_work_;
  std::vector<StoreTask> tasks_;
  std::vector<StoreTask> queries_;
  bool queries_lag_ = false;
  std::vector<std::shared_ptr<Link>> links_;
};

}  // namespace bivouac::test
