#include "server/net/socket/watched_lobby.hpp"

#include <fmt/format.h>
#include <google/protobuf/unknown_field_set.h>

namespace bivouac {
namespace {

std::string encoded_field(int number, const std::string& encoded_message) {
  google::protobuf::UnknownFieldSet field;
  field.AddLengthDelimited(number, encoded_message);
  std::string bytes;
  field.SerializeToString(&bytes);
  return bytes;
}

Frame spliced_lobby(const std::string& live, const std::string& mine, bool json) {
  if (json) return Frame::of_bytes(fmt::format(R"({{"lobby":{{"live":{},"mine":{}}}}})", live, mine), true);
  using Lists = api::ServerFrame::Lobby;
  const std::string lists = encoded_field(Lists::kLiveFieldNumber, live) + encoded_field(Lists::kMineFieldNumber, mine);
  return Frame::of_bytes(encoded_field(api::ServerFrame::kLobbyFieldNumber, lists), false);
}

}  // namespace

WatchedLobby::WatchedLobby(RequestContext& context, SocketOutbox& outbox, UserId user,
                           const std::function<void()>& given)
    : pages_(context.pages), outbox_(outbox) {
  const auto one_given = [given, left = std::make_shared<int>(2)] {
    if (--*left == 0) given();
  };
  follow(mine_, *context.lobby.mine(user, ""), user, one_given);
  follow(live_, *context.lobby.live(""), user, one_given);
}

void WatchedLobby::close() {
  for (const List* list : {&live_, &mine_}) pages_.leave(list->key, list->follower);
}

void WatchedLobby::follow(List& list, const PageSource& source, UserId user, std::function<void()> given) {
  list.key = source.key;
  list.follower = std::make_shared<const PageRecipient>(PageRecipient{
      user, {.json = outbox_.in_json(), .gzipped = false}, [this, &list](const Result<const PageAnswer*>& answer) {
        take(list, answer);
      }});
  pages_.follow(source, list.follower, std::move(given));
}

// A read that fails is tried again, so only a socket that has had nothing yet is told of it.
void WatchedLobby::take(List& list, const Result<const PageAnswer*>& answer) {
  if (!answer) {
    if (!std::exchange(answered_, true)) outbox_.send(Frame::refused(answer.error()));
    return;
  }
  const PageAnswer& fresh = **answer;
  list.body = fresh.body;
  if (std::exchange(list.fingerprint, fresh.fingerprint) == fresh.fingerprint || !live_.body || !mine_.body) return;
  answered_ = true;
  // Most readers have no games of their own, and so share the whole frame.
  const std::uint64_t other = (&list == &live_ ? mine_ : live_).fingerprint;
  outbox_.send(fresh.frame(fmt::format("lobby with {}", other),
                           [this] { return spliced_lobby(*live_.body, *mine_.body, outbox_.in_json()); }));
}

}  // namespace bivouac
