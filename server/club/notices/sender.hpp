#pragma once

#include <functional>
#include <string>

#include "server/base/loop.hpp"

namespace bivouac {

// One thing to send.
struct OutgoingMessage {
  bool is_mail;
  std::string to;     // a mail address, or a webhook's URL
  std::string bytes;  // a whole message with its headers, or JSON
};

struct SendResult {
  enum class Status {
    delivered,
    busy,      // it was not tried, as the sender has its hands full
    failed,    // it may go through later
    rejected,  // this message never will
    gone,      // nor will any other to that place
  };

  Status status = Status::delivered;
  std::string cause;  // for the channel's owner; never a secret, nor anything that the other end wrote
  Millis wait{};      // what the other end asked for
};

// Sends messages out of the server, without holding up the loop.
class NoticeSender {
 public:
  virtual ~NoticeSender() = default;

  // Answers on the loop; or never, if the server stops first.
  virtual void send(OutgoingMessage message, std::function<void(SendResult)> done) = 0;
};

}  // namespace bivouac
