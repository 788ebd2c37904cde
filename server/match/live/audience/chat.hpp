#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>

#include "server/match/live/audience/audience.hpp"

namespace bivouac {

inline constexpr std::size_t max_chat_characters = 500;
inline constexpr int chat_lines_on_joining = 200;

// The table's chat and each side's number their lines in ranges of their own, so that no gap betrays the enemy's talk.
inline constexpr std::uint32_t chat_range = 1 << 28;
// The last line of each that has been passed on.
struct ChatMarks {
  std::array<std::uint32_t, 3> last{0, chat_range, 2 * chat_range};
};

struct NewChatLine {
  std::uint32_t range_start;
  UserId speaker;
  std::string line;
};

Result<NewChatLine> new_chat_line(const Position& position, const Watcher& speaker, const api::ClientFrame::Say& said,
                                  Millis now);
// The newest lines after the marks.
api::Chat chat_after(MatchTables& tables, MatchKey match, const ChatMarks& marks);
// The lines that are after the marks, which it moves on.
api::Chat take_new_lines(const api::Chat& chat, ChatMarks& marks);

// Some lines of chat, encoded once for all who may read the same ones.
class ChatFrames {
 public:
  explicit ChatFrames(api::Chat chat = {}) : chat_(std::move(chat)) {}

  [[nodiscard]] const api::Chat& chat() const { return chat_; }
  void append(const api::Chat& more);
  // Sends the lines that this watcher may read, if there are any.
  void send(const Position& position, const Watcher& watcher);

 private:
  struct Readers {
    std::string side;  // empty for spectators
    bool read_spectators;

    auto operator<=>(const Readers&) const = default;
  };

  [[nodiscard]] std::optional<Frame> encode(const Readers& readers) const;

  api::Chat chat_;
  std::map<Readers, std::optional<Frame>> frames_;
};

}  // namespace bivouac
