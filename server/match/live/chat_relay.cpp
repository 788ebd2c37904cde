#include "server/match/live/chat_relay.hpp"

#include <algorithm>

namespace bivouac {

void ChatRelay::say(std::shared_ptr<const Watcher> speaker, const api::ClientFrame::Say& said, Done<> done) {
  const auto store = [this, speaker = std::move(speaker), said] { return store_line(*speaker, said); };
  match_.tasks.push([this, store] { return replica_.reload_if_behind(store); }, std::move(done));
}

Result<> ChatRelay::store_line(const Watcher& speaker, const api::ClientFrame::Say& said) {
  const auto checked = new_chat_line(match_.position, speaker, said, match_.context.loop.now());
  if (!checked) return failure(checked);
  return relay(
      [key = match_.key, id = match_.position.header->id(), words = *checked, marks = marks_](MatchTables& tables) {
        tables.add_chat(key, words.range_start, words.range_start + chat_range, words.speaker, words.line);
        tables.notify({ChangeHint::Kind::audience, id});
        return chat_after(tables, key, marks);
      });
}

Result<> ChatRelay::relay(std::function<Result<api::Chat>(MatchTables&)> work) {
  return match_.tasks.transact_or_fail<api::Chat>(std::move(work), [this](const api::Chat& chat) -> Result<> {
    pass_on(chat);
    return {};
  });
}

void ChatRelay::pass_on(const api::Chat& chat) {
  const api::Chat fresh = take_new_lines(chat, marks_);
  if (fresh.lines_size() > 0) match_.audience.send_chat(match_.position, fresh);
}

void ChatRelay::reveal() {
  const auto read = [key = match_.key](MatchTables& tables) { return chat_after(tables, key, {}); };
  const auto send = [this](const api::Chat& chat) -> Result<> {
    const auto by_spectator = [](const auto& line) { return line.side().empty(); };
    if (std::ranges::any_of(chat.lines(), by_spectator)) match_.audience.send_chat(match_.position, chat);
    return {};
  };
  match_.tasks.push([this, read, send] { return match_.tasks.transact_or_fail<api::Chat>(read, send); }, nullptr);
}

void ChatRelay::catch_up() {
  if (match_.unattended()) return;
  const auto read = [this] {
    return relay([key = match_.key, marks = marks_](MatchTables& tables) { return chat_after(tables, key, marks); });
  };
  // Who may read a line depends on who sits where.
  match_.tasks.push_unless_waiting(this, [this, read] { return replica_.reload_if_in_doubt(read); });
}

void ChatRelay::compare_with(const MatchVersion& stored) {
  std::uint32_t lines = 0;
  for (const std::uint32_t last : marks_.last) lines += last % chat_range;
  if (stored.chat_lines > lines) catch_up();
}

}  // namespace bivouac
