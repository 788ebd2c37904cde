#include "server/match/live/rules_work.hpp"

namespace bivouac {

// The callbacks hold the attempt, so that what it has captured is destroyed on the loop.
void attempt_off_loop(Loop& loop, RulesAttempt attempt, std::function<void()> then) {
  struct Work {
    RulesAttempt attempt;
    bool finished = false;
  };
  const auto work = std::make_shared<Work>(Work{std::move(attempt)});
  loop.offload([&tried = *work] { tried.finished = tried.attempt(max_effort_on_pool); },
               [&loop, work, then = std::move(then)] {
                 if (work->finished) return then();
                 loop.offload_long([&tried = *work] { tried.attempt(EffortLimit::none); }, [work, then] { then(); });
               });
}

void PoolShare::add(Turn turn, Piece piece) {
  waiting_.insert(turn == Turn::next ? waiting_.begin() : waiting_.end(), std::move(piece));
  if (!running_) start_next();
}

void PoolShare::start_next() {
  running_ = !waiting_.empty();
  if (!running_) return;
  Piece piece = std::move(waiting_.front());
  waiting_.pop_front();
  attempt_off_loop(loop_, std::move(piece.attempt), [this, alive = owner_.lock(), then = std::move(piece.then)] {
    contain(then);
    start_next();
  });
}

}  // namespace bivouac
