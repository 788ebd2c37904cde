#include "server/match/live/bot_queue.hpp"

#include "server/base/completion.hpp"

namespace bivouac {

void BotQueue::add(Think think) {
  waiting_.push_back(std::move(think));
  if (!thinking_) start_next();
}

void BotQueue::start_next() {
  thinking_ = !waiting_.empty();
  if (!thinking_) return;
  const Think think = std::move(waiting_.front());
  waiting_.pop_front();
  const Done<> thought = [this](const Result<>&) { loop_.post([this] { start_next(); }); };
  contain([&] { think(exactly_once(loop_, thought)); });
}

}  // namespace bivouac
