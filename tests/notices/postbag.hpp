#pragma once

#include <deque>
#include <vector>

#include "server/club/notices/sender.hpp"
#include "tests/rig/world.hpp"

namespace bivouac::test {

// Keeps what a World would have sent. It must outlive the World.
class Postbag {
 public:
  // The settings of a World that has a mail server, and this bag for its sender.
  ServeSettings attached_to(ServeSettings settings = {.no_rate_limit = true, .bot_pace_ms = 0}) {
    settings.notices.smtp_url = "smtp://mail.invalid";
    settings.notices.mail_from = "games@example.org";
    settings.notices.make_sender = [this](Loop& loop, const NoticeSettings&) {
      return std::make_unique<Carrier>(*this, loop);
    };
    return settings;
  }

  // The bytes of each message that was delivered to this address or URL since the last call.
  std::vector<std::string> take(const std::string& to) {
    std::vector<std::string> taken;
    for (const OutgoingMessage& message : delivered) {
      if (message.to == to) taken.push_back(message.bytes);
    }
    std::erase_if(delivered, [&](const OutgoingMessage& message) { return message.to == to; });
    return taken;
  }

  std::vector<OutgoingMessage> delivered;
  std::vector<Millis> attempts;
  // For the next attempts. Once these run out, everything is delivered.
  std::deque<SendResult> receipts;

 private:
  class Carrier final : public NoticeSender {
   public:
    Carrier(Postbag& bag, Loop& loop) : bag_(bag), loop_(loop) {}

    void send(OutgoingMessage message, std::function<void(SendResult)> done) override {
      bag_.attempts.push_back(loop_.now());
      SendResult sent;
      if (!bag_.receipts.empty()) {
        sent = bag_.receipts.front();
        bag_.receipts.pop_front();
      }
      if (sent.status == SendResult::Status::delivered) bag_.delivered.push_back(std::move(message));
      loop_.post([done = std::move(done), sent] { done(sent); });
    }

   private:
    Postbag& bag_;
    Loop& loop_;
  };
};

}  // namespace bivouac::test
