#include "server/net/requests/address_queue.hpp"

namespace bivouac {

void AddressQueue::take(const std::string& address, std::function<void()> work) {
  if (lifted_) return work();
  hold(address, [this, address, work = std::move(work)] {
    // The next turn comes no sooner than the work's end, and comes even if it throws.
    release(address);
    work();
  });
}

void AddressQueue::hold(const std::string& address, std::function<void()> work) {
  if (lifted_) return work();
  const auto [line, free] = waiting_.try_emplace(address);
  if (free) return work();
  line->second.push_back(std::move(work));
}

void AddressQueue::release(const std::string& address) {
  if (!lifted_) loop_.post([this, address] { pass_on(address); });
}

void AddressQueue::pass_on(const std::string& address) {
  auto& line = waiting_.at(address);
  if (line.empty()) {
    waiting_.erase(address);
    return;
  }
  const auto work = std::move(line.front());
  line.pop_front();
  work();
}

}  // namespace bivouac
