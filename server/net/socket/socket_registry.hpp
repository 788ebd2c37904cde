#pragma once

#include <unordered_set>

#include "server/base/change_hints.hpp"
#include "server/club/tables.hpp"

namespace bivouac {

class SocketSession;

// The open sockets. It has a user's sockets authenticated again when their rights change.
class SocketRegistry {
 public:
  SocketRegistry(ClubStore& store, ChangeHints& hints);

  void add(SocketSession& socket) { sockets_.insert(&socket); }
  void remove(SocketSession& socket) { sockets_.erase(&socket); }
  [[nodiscard]] std::size_t size() const { return sockets_.size(); }

 private:
  void rights_changed(UserId user);

  ClubStore& store_;
  std::unordered_set<SocketSession*> sockets_;
};

}  // namespace bivouac
