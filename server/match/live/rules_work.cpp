#include "server/match/live/rules_work.hpp"

namespace bivouac {

void PoolShare::add(Turn turn, Piece piece) {
  waiting_.insert(turn == Turn::next ? waiting_.begin() : waiting_.end(), std::move(piece));
  if (!running_) start_next();
}

void PoolShare::start_next() {
  running_ = !waiting_.empty();
  if (!running_) return;
  Piece piece = std::move(waiting_.front());
  waiting_.pop_front();
  loop_.offload(std::move(piece.work), [this, alive = owner_.lock(), then = std::move(piece.then)] {
    contain(then);
    start_next();
  });
}

}  // namespace bivouac
