#include "server/net/socket/socket_registry.hpp"

#include "server/net/socket/socket_session.hpp"

namespace bivouac {

SocketRegistry::SocketRegistry(ClubStore& store, ChangeHints& hints) : store_(store) {
  hints.listen([this](const ChangeHint& hint) {
    if (hint.kind == ChangeHint::Kind::rights) rights_changed(std::strtoll(hint.subject.c_str(), nullptr, 10));
  });
}

// The store answers in order, so this waits for any socket that is signing in with what it read before the change.
void SocketRegistry::rights_changed(UserId user) {
  store_.read<void>([](ClubTables&) { return Result<>(); },
                    [this, user](const Result<>&) {
                      for (SocketSession* socket : sockets_) {
                        if (socket->user() == user) socket->check_rights();
                      }
                    });
}

}  // namespace bivouac
