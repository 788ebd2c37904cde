#include "server/match/live/audience/chat.hpp"

#include <algorithm>

#include "server/base/user_text.hpp"

namespace bivouac {

Result<NewChatLine> new_chat_line(const Position& position, const Watcher& speaker, const api::ClientFrame::Say& said,
                                  Millis now) {
  if (speaker.dismissed) return problem(Code::forbidden, "You are no longer at this game.");
  if (const auto allowed = may_chat(position, speaker.person); !allowed) return failure(allowed);
  if (said.side_only() && !speaker.seat) return problem(Code::forbidden, "Only a player has a side to talk to.");
  auto checked = checked_line(said.text(), "A line of chat", max_chat_characters);
  if (!checked) return failure(checked);
  api::Chat::Line line;
  line.set_name(speaker.person.name);
  line.set_text(*std::move(checked));
  line.set_at(now.count());
  line.set_side_only(said.side_only());
  std::uint32_t range_start = 0;
  if (speaker.seat) {
    const Side side = position.side(*speaker.seat);
    line.set_side(position.battle->side_id(side));
    if (said.side_only()) range_start = chat_range * (1 + index_of(side));
  } else {
    line.set_umpire(umpires(*position.header, speaker.person));
  }
  return NewChatLine{range_start, speaker.person.id, line.SerializeAsString()};
}

api::Chat chat_after(MatchTables& tables, MatchKey match, const ChatMarks& marks) {
  api::Chat chat;
  for (const std::uint32_t last : marks.last) {
    for (const ChatRow& row : tables.chat(match, last, (last / chat_range + 1) * chat_range, chat_lines_on_joining)) {
      api::Chat::Line line;
      if (!line.ParseFromString(row.line)) continue;
      line.set_id(row.number);
      *chat.add_lines() = std::move(line);
    }
  }
  return chat;
}

api::Chat take_new_lines(const api::Chat& chat, ChatMarks& marks) {
  api::Chat fresh;
  for (const api::Chat::Line& line : chat.lines()) {
    std::uint32_t& last = marks.last.at(line.id() / chat_range);
    if (line.id() <= last) continue;
    last = line.id();
    *fresh.add_lines() = line;
  }
  return fresh;
}

void ChatFrames::append(const api::Chat& more) {
  chat_.MergeFrom(more);
  frames_.clear();
}

void ChatFrames::send(const Position& position, const Watcher& watcher) {
  // Whoever has left a seat may come back to it (T8).
  const Readers readers{watcher.seat ? position.battle->side_id(position.side(*watcher.seat)) : "",
                        position.ended() || !has_played(*position.header, watcher.person.id)};
  auto found = frames_.find(readers);
  if (found == frames_.end()) found = frames_.emplace(readers, encode(readers)).first;
  if (found->second) watcher.outbox->send(*found->second);
}

std::optional<Frame> ChatFrames::encode(const Readers& readers) const {
  api::ServerFrame frame;
  for (const api::Chat::Line& line : chat_.lines()) {
    const bool readable = line.side_only() ? line.side() == readers.side
                                           : readers.read_spectators || line.umpire() || !line.side().empty();
    if (readable) *frame.mutable_chat()->add_lines() = line;
  }
  return frame.has_chat() ? std::optional(Frame(frame)) : std::nullopt;
}

}  // namespace bivouac
