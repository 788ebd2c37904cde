#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "server/base/loop.hpp"
#include "server/net/transport/http.hpp"

namespace bivouac {

// A blocking client, over TLS for an https URL. A call throws std::runtime_error if the network fails, or if the
// server is silent for longer than its patience.

HttpResponse http_request(const Url& server, const std::string& method, const std::string& target,
                          const Headers& headers, const std::string& body, Millis patience);

class ClientSocket {
 public:
  struct Message {
    std::string bytes;
    bool text;
  };

  ClientSocket(const Url& server, const std::string& target, const Headers& headers, Millis patience);
  ~ClientSocket();

  void send(std::string_view message, bool text);
  // Nothing once the server has closed the socket. Pings are answered on the way.
  std::optional<Message> receive();

  [[nodiscard]] int close_code() const;
  [[nodiscard]] std::string close_reason() const;
  [[nodiscard]] int pings_received() const;

 private:
  struct Stream;
  std::unique_ptr<Stream> stream_;
};

}  // namespace bivouac
