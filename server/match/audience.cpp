#include "server/match/audience.hpp"

#include <algorithm>

#include "server/match/describe.hpp"
#include "server/match/transition.hpp"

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

void Audience::publish(const Position& position, const kept::Step& step) {
  PerViewer<const kept::Step::Told*> news;
  for (const kept::Step::Told& told : step.told()) {
    const auto viewer = static_cast<Viewer>(told.viewer());
    if (told.seq() <= position.released(viewer)) news[viewer] = &told;
  }
  PerViewer<std::optional<Frame>> frames;
  for (const auto& watcher : watchers_) {
    const kept::Step::Told* told = news[watcher->viewer];
    if (told == nullptr || told->seq() != watcher->seq + 1) continue;
    std::optional<Frame>& frame = frames[watcher->viewer];
    if (!frame) frame = Frame::of_update(encoded_update(step, *told));
    watcher->seq = told->seq();
    watcher->outbox->send(*frame);
  }
}

std::optional<std::uint32_t> Audience::furthest_behind(const Position& position) const {
  std::optional<std::uint32_t> lowest;
  for (const auto& watcher : watchers_) {
    if (watcher->seq < position.released(watcher->viewer))
      lowest = std::min(watcher->seq, lowest.value_or(watcher->seq));
  }
  return lowest;
}

void Audience::send_all(const Frame& frame) const {
  for (const auto& watcher : watchers_) watcher->outbox->send(frame);
}

void Audience::send_info(const Position& position) const {
  if (watchers_.empty()) return;
  const std::vector<UserId> users = users_of(*position.header);
  const Frame for_strangers = info_frame(position, 0);
  for (const auto& watcher : watchers_) {
    if (std::ranges::count(users, watcher->person.id) > 0) {
      watcher->outbox->send(info_frame(position, watcher->person.id));
    } else {
      watcher->outbox->send(for_strangers);
    }
  }
}

void Audience::send_chat(const Position& position, const api::Chat& chat) const {
  for (const auto& watcher : watchers_) send_readable_chat(position, *watcher, chat);
}

api::Presence Audience::presence(const Position& position) const {
  api::Presence presence;
  for (SeatIndex index = 0; index < position.header->seats_size(); ++index) {
    const kept::Seat& seat = position.header->seats(index);
    const auto sits_here = [&](const auto& watcher) { return watcher->seat == index; };
    if (!seat.bot().empty() || std::ranges::any_of(std::span(watchers_).first(players_), sits_here)) {
      presence.add_connected(seat.id());
    }
  }
  presence.set_watchers(spectators());
  presence.set_turn_started_at(position.progress.turn_started_at());
  return presence;
}

Frame info_frame(const Position& position, UserId user) {
  api::ServerFrame frame;
  *frame.mutable_match() = info_of(position, user);
  return Frame(frame);
}

void send_readable_chat(const Position& position, const Watcher& watcher, const api::Chat& chat) {
  const bool reads_spectators = position.ended() || !holds_seat(*position.header, watcher.person.id);
  api::ServerFrame frame;
  for (const api::Chat::Line& line : chat.lines()) {
    if (reads_spectators || !line.side().empty()) *frame.mutable_chat()->add_lines() = line;
  }
  if (frame.has_chat()) watcher.outbox->send(Frame(frame));
}

}  // namespace bivouac
