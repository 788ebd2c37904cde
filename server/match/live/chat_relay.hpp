#pragma once

#include "server/match/live/chat.hpp"
#include "server/match/live/replica.hpp"

namespace bivouac {

// Stores what is said at a match, and passes each line on once, whichever server took it.
class ChatRelay {
 public:
  ChatRelay(MatchCore& match, Replica& replica) : match_(match), replica_(replica) {}

  void say(std::shared_ptr<const Watcher> speaker, const api::ClientFrame::Say& said, Done<> done);
  // Sends the audience those of the lines that are new to it.
  void pass_on(const api::Chat& chat);
  // At the end, the players may read what the spectators said.
  void reveal();

  // Reads what has been said on other servers.
  void catch_up();
  // Does that if the database has more lines than have been passed on.
  void compare_with(const MatchVersion& stored);

 private:
  // A step that ends by passing on the lines that `work` gives.
  Result<> relay(std::function<Result<api::Chat>(MatchTables&)> work);
  Result<> store_line(const Watcher& speaker, const api::ClientFrame::Say& said);

  MatchCore& match_;
  Replica& replica_;
  ChatMarks marks_;
};

}  // namespace bivouac
