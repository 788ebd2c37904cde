#include "server/match/live/audience/chat_relay.hpp"

#include <algorithm>

namespace bivouac {

void ChatRelay::say(std::shared_ptr<const Watcher> speaker, const api::ClientFrame::Say& said, Done<> done) {
  const auto store = [this, speaker = std::move(speaker), said] { return store_line(*speaker, said); };
  match_.tasks.push([this, store] { return replica_.reload_if_behind(store); }, std::move(done));
}

Result<> ChatRelay::store_line(const Watcher& speaker, const api::ClientFrame::Say& said) {
  const auto checked = new_chat_line(match_.position, speaker, said, match_.context.loop.now());
  if (!checked) return failure(checked);
  const auto store = [key = match_.key, id = match_.position.header->id(), words = *checked,
                      marks = marks_](MatchTables& tables) {
    tables.add_chat(key, words.range_start, words.range_start + chat_range, words.speaker, words.line);
    tables.notify({ChangeHint::Kind::audience, id});
    return chat_after(tables, key, marks);
  };
  return match_.tasks.transact_or_fail<api::Chat>(store, [this](const api::Chat& chat) -> Result<> {
    pass_on(chat);
    return {};
  });
}

void ChatRelay::pass_on(const api::Chat& chat) {
  api::Chat fresh = take_new_lines(chat, marks_);
  if (fresh.lines().empty()) return;
  if (recent_) recent_->append(fresh);
  send(std::move(fresh));
}

void ChatRelay::send(api::Chat chat) {
  match_.audience.for_each([frames = std::make_shared<ChatFrames>(std::move(chat)),
                            position = match_.position](const Watcher& watcher) { frames->send(position, watcher); });
}

void ChatRelay::complete_recent(const api::Chat& stored) {
  pass_on(stored);
  ChatMarks marks;
  api::Chat lines = take_new_lines(stored, marks);
  lines.MergeFrom(take_new_lines(recent_->chat(), marks));
  *recent_ = ChatFrames(std::move(lines));
}

void ChatRelay::reveal() {
  const auto read = [key = match_.key](MatchTables& tables) { return chat_after(tables, key, {}); };
  const auto send_all = [this](const api::Chat& chat) -> Result<> {
    const auto by_spectator = [](const auto& line) { return line.side().empty(); };
    if (std::ranges::any_of(chat.lines(), by_spectator)) send(chat);
    return {};
  };
  match_.tasks.push([this, read, send_all] { return match_.tasks.transact_or_fail<api::Chat>(read, send_all); },
                    nullptr);
}

void ChatRelay::catch_up() {
  if (!match_.unattended()) catching_up_.ask();
}

// Who may read a line depends on who sits where, so the match must be no older than the lines.
void ChatRelay::read_new_lines(const Done<>& over) {
  using Found = std::pair<api::Chat, std::uint32_t>;
  const auto read = [key = match_.key, marks = marks_, stored_revision = replica_.revision_reader()](
                        MatchTables& tables) { return Found{chat_after(tables, key, marks), stored_revision(tables)}; };
  match_.context.store.query<Found>(read, [this, alive = match_.owner.lock(), over](const Result<Found>& found) {
    if (!found || found->first.lines().empty()) return over({});
    replica_.reach(found->second, [this, chat = found->first, over](const Result<>& reached) {
      if (reached) pass_on(chat);
      over({});
    });
  });
}

void ChatRelay::compare_with(const MatchVersion& stored) {
  std::uint32_t lines = 0;
  for (const std::uint32_t last : marks_.last) lines += last % chat_range;
  if (stored.chat_lines > lines) catch_up();
}

}  // namespace bivouac
