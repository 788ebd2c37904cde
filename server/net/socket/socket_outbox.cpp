#include "server/net/socket/socket_outbox.hpp"

#include "server/base/exceptions.hpp"

namespace bivouac {

void SocketOutbox::send(const Frame& frame) {
  if (held_) return held_->push_back(frame);
  write(frame);
}

void SocketOutbox::write(const Frame& frame) {
  const auto socket = socket_.lock();
  if (!socket) return;
  const auto put = [&] { socket->send(frame.shared(in_json()), in_json(), use_ == Use::player); };
  // A page is sent after its frame has been handled, so whoever first needs it in JSON is charged here.
  const auto put_metered = [&] {
    const auto metered = budget_.meter();
    put();
  };
  const bool written = in_json() && use_ == Use::no_match && !frame.has_json() ? contain(put_metered) : contain(put);
  if (!written) socket->close(CloseCode::server_fault, name_of(Code::unavailable));
}

void SocketOutbox::release(std::function<void()> then) {
  if (!held_) return then();
  const auto frames = std::make_shared<std::vector<Frame>>(std::exchange(*held_, {}));
  const auto convert = [frames]() -> Result<> {
    for (const Frame& frame : *frames) std::ignore = frame.json();
    return {};
  };
  // A frame that could not be converted fails again when it is written.
  budget_.run_on_pool(convert, [this, frames, then = std::move(then)](const Result<>&) {
    const auto later = std::exchange(held_, std::nullopt);
    if (later) frames->insert(frames->end(), later->begin(), later->end());
    for (const Frame& frame : *frames) write(frame);
    then();
  });
}

void SocketOutbox::dismiss(const Problem& why) {
  if (std::exchange(dismissed_, true)) return;
  write(Frame::refused(why));
  if (const auto socket = socket_.lock()) socket->close(CloseCode::policy, name_of(why.code));
}

}  // namespace bivouac
