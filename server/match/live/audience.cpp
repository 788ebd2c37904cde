#include "server/match/live/audience.hpp"

#include <algorithm>

#include "server/match/live/chat.hpp"
#include "server/match/model/transition.hpp"
#include "server/match/reports/summary.hpp"

namespace bivouac {

void Audience::add(std::shared_ptr<Watcher> watcher) {
  const auto place = watcher->seat ? watchers_.begin() + static_cast<std::ptrdiff_t>(players_++) : watchers_.end();
  watchers_.insert(place, std::move(watcher));
}

bool Audience::remove(const Watcher& watcher) {
  const bool player = watcher.seat.has_value();
  if (std::erase_if(watchers_, [&](const auto& other) { return other.get() == &watcher; }) == 0) return false;
  if (player) --players_;
  return true;
}

bool Audience::review(const Position& position) {
  const std::size_t before = size();
  for (const auto& watcher : std::vector(watchers_)) {
    const auto kept = keeps_place(position, watcher->person, *watcher);
    if (kept) continue;
    watcher->dismissed = true;
    remove(*watcher);
    watcher->outbox->dismiss(kept.error());
  }
  return size() != before;
}

void Audience::publish(const Position& position, const saved::Step& step) {
  PerViewer<const saved::Step::Told*> news;
  PerViewer<bool> held_back;
  for (const saved::Step::Told& told : step.told()) {
    const auto viewer = static_cast<Viewer>(told.viewer());
    news[viewer] = &told;
    held_back[viewer] = told.seq() > position.released(viewer);
  }
  PerViewer<std::optional<Frame>> frames;
  for (const auto& watcher : watchers_) {
    const saved::Step::Told* told = news[watcher->viewer];
    if (told == nullptr || told->seq() != watcher->seq + 1) continue;
    if (held_back[watcher->viewer] && !watcher->through_fog) continue;
    std::optional<Frame>& frame = frames[watcher->viewer];
    if (!frame) frame = Frame::of_update(encoded_update(step, *told));
    watcher->seq = told->seq();
    watcher->outbox->send(*frame);
  }
}

std::optional<std::uint32_t> Audience::furthest_behind(const Position& position) const {
  std::optional<std::uint32_t> lowest;
  for (const auto& watcher : watchers_) {
    if (watcher->seq < released_to(position, *watcher)) lowest = std::min(watcher->seq, lowest.value_or(watcher->seq));
  }
  return lowest;
}

void Audience::send_all(const Frame& frame, const Watcher* but) const {
  for (const auto& watcher : watchers_) {
    if (watcher.get() != but) watcher->outbox->send(frame);
  }
}

void Audience::send_info(const Position& position) const {
  if (watchers_.empty()) return;
  const std::vector<UserId> users = users_of(*position.header);
  const Frame for_strangers = info_frame(position, Person());
  for (const auto& watcher : watchers_) {
    if (std::ranges::count(users, watcher->person.id) > 0 || has_played(*position.header, watcher->person.id)) {
      watcher->outbox->send(info_frame(position, watcher->person));
    } else {
      watcher->outbox->send(for_strangers);
    }
  }
}

void Audience::send_info(const Position& position, Side side) const {
  for (const auto& player : std::span(watchers_).first(players_)) {
    if (player->viewer == viewer_of(side)) player->outbox->send(info_frame(position, player->person));
  }
}

void Audience::send_chat(const Position& position, const api::Chat& chat) const {
  for (const auto& watcher : watchers_) send_readable_chat(position, *watcher, chat);
}

Attendance Audience::attendance(Millis now) const {
  Attendance here{.spectators = static_cast<std::uint32_t>(size() - players_)};
  for (const auto& watcher : std::span(watchers_).first(players_)) {
    const std::uint64_t seat = std::uint64_t{1} << watcher->seat.value_or(0);
    here.seats |= seat;
    if (now < watcher->attentive_until) here.attentive |= seat;
  }
  return here;
}

Frame info_frame(const Position& position, const Person& reader) {
  api::ServerFrame frame;
  *frame.mutable_match() = info_of(position, reader);
  return Frame(frame);
}

}  // namespace bivouac
