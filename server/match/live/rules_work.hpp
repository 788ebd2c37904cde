// Where the rules run. Their work starts on the loop, since nearly all of it costs less than a trip to another thread.
// What proves long is broken off and done again on the pool, so it must change nothing, and read only what cannot
// change.
#pragma once

#include <cstdint>
#include <functional>
#include <future>
#include <list>
#include <memory>

#include "rules/core/effort.hpp"
#include "server/base/completion.hpp"

namespace bivouac {

inline constexpr Effort max_effort_on_loop = 100'000;

// For work that no match in memory is waiting for, such as making or loading one. Work that throws gives a problem.
template <typename T>
void run_rules(Loop& loop, std::function<Result<T>()> work, Done<T> done) {
  std::optional<Result<T>> quick;
  if (!contain([&] { quick = within_effort(max_effort_on_loop, work); })) return done(server_fault());
  quick ? done(*std::move(quick)) : run_on_pool<T>(loop, std::move(work), std::move(done));
}

// One match's share of the pool: a piece of work at a time, so that it cannot fill the pool against other matches.
class PoolShare {
 public:
  // The match's own task goes ahead of advice, so that asking for previews cannot hold up an opponent's order.
  enum class Turn : std::uint8_t { next, last };

  // `owner` is kept alive while there is work.
  PoolShare(Loop& loop, const std::weak_ptr<void>& owner) : loop_(loop), owner_(owner) {}

  // `then` runs on the loop, with a future that is ready: it gives the work's result, or throws what that threw.
  template <typename T>
  void run(Turn turn, std::function<T()> work, std::function<void(std::future<T>)> then) {
    const auto task = std::make_shared<std::packaged_task<T()>>(std::move(work));
    add(turn, {[task] { (*task)(); }, [task, then = std::move(then)] { then(task->get_future()); }});
  }

 private:
  struct Piece {
    std::function<void()> work;
    std::function<void()> then;
  };

  void add(Turn turn, Piece piece);
  void start_next();

  Loop& loop_;
  const std::weak_ptr<void>& owner_;
  std::list<Piece> waiting_;
  bool running_ = false;
};

}  // namespace bivouac
