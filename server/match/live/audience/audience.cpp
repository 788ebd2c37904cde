#include "server/match/live/audience/audience.hpp"

#include "server/base/exceptions.hpp"

namespace bivouac {
namespace {

// On one core, the store's thread gets its turn in these.
constexpr Millis pause_between_passes{1};

}  // namespace

void Audience::add(const std::shared_ptr<Watcher>& watcher) {
  Watchers& list = watcher->seat ? players_ : spectators_;
  watcher->entry_ = list.insert(list.end(), watcher);
  watcher->next_delivery_ = deliveries_made_ + deliveries_.size();
  ++followers_[watcher->viewer][watcher->lean ? 1 : 0];
}

bool Audience::remove(Watcher& watcher) {
  const auto entry = std::exchange(watcher.entry_, std::nullopt);
  if (!entry) return false;
  --followers_[watcher.viewer][watcher.lean ? 1 : 0];
  (watcher.seat ? players_ : spectators_).erase(*entry);
  return true;
}

bool Audience::review(const Position& position) {
  const std::size_t before = size();
  for (Watchers* list : {&players_, &spectators_}) {
    for (auto next = list->begin(); next != list->end();) {
      const std::shared_ptr<Watcher> watcher = *next++;
      const auto kept = keeps_place(position, watcher->person, *watcher);
      if (kept) continue;
      watcher->dismissed = true;
      remove(*watcher);
      watcher->outbox->dismiss(kept.error());
    }
  }
  return size() != before;
}

Attendance Audience::attendance(SteadyTime now) const {
  Attendance here{.spectators = static_cast<std::uint32_t>(spectators_.size())};
  for (const auto& player : players_) {
    const std::uint64_t seat = std::uint64_t{1} << player->seat.value_or(0);
    here.seats |= seat;
    if (now < player->attentive_until) here.attentive |= seat;
  }
  return here;
}

void Audience::publish(Feed feed, std::uint32_t seq, const Frame& update, bool held_back) {
  if (!follows(feed)) return;
  const auto deliver = [feed, seq, update, held_back](Watcher& watcher) {
    if (watcher.feed() != feed || watcher.seq + 1 != seq || (held_back && !watcher.through_fog)) return;
    watcher.seq = seq;
    watcher.outbox->send(update);
  };
  side_of(feed.viewer) ? for_each_player(deliver) : for_each_spectator(deliver);
}

void Audience::send_all(const Frame& frame, const Watcher* but) {
  for_each([frame, but](const Watcher& watcher) {
    if (&watcher != but) watcher.outbox->send(frame);
  });
}

void Audience::deliver_later(std::function<void(Watcher&)> deliver) {
  if (deliveries_.empty()) pass_soon();
  deliveries_.push_back(std::move(deliver));
}

void Audience::pass_soon() {
  pass_timer_ = loop_.after(pause_between_passes, [this] { pass(); });
}

void Audience::pass() {
  const std::size_t end = deliveries_made_ + deliveries_.size();
  const auto oldest_due = [&] { return spectators_.empty() ? end : spectators_.front()->next_delivery_; };
  for (std::size_t served = 0; served < spectators_a_pass && oldest_due() < end; ++served) {
    Watcher& spectator = *spectators_.front();
    while (spectator.next_delivery_ < end)
      contain([&] { deliveries_[spectator.next_delivery_++ - deliveries_made_](spectator); });
    spectators_.splice(spectators_.end(), spectators_, spectators_.begin());
  }
  const std::size_t made = oldest_due() - deliveries_made_;
  deliveries_.erase(deliveries_.begin(), deliveries_.begin() + static_cast<std::ptrdiff_t>(made));
  deliveries_made_ += made;
  if (!deliveries_.empty()) pass_soon();
}

}  // namespace bivouac
