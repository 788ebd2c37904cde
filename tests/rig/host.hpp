#pragma once

#include <gmock/gmock.h>

#include <memory>
#include <optional>
#include <string>

#include "bivouac/v1/socket.pb.h"
#include "rules/core/open_rules.hpp"
#include "server/net/transport/client.hpp"

namespace bivouac::test {

// A client's end of a WebSocket.
class Pipe {
 public:
  virtual ~Pipe() = default;

  virtual void send(const std::string& bytes, bool text) = 0;
  // Nothing once it is closed. Throws if nothing comes.
  virtual std::optional<ClientSocket::Message> receive() = 0;
  // The close's code and reason.
  [[nodiscard]] virtual std::string farewell() const = 0;
};

// Both throw if the JSON does not fit.
void parse_json(const std::string& json, google::protobuf::Message& message);
template <typename Message>
Message from_json(const std::string& json) {
  Message message;
  parse_json(json, message);
  return message;
}

struct Answer : HttpResponse {
  // Throws, with the server's words, unless the status is 200.
  template <typename Message>
  [[nodiscard]] Message as() const {
    if (status != 200) throw std::runtime_error(std::to_string(status) + " " + body);
    return from_json<Message>(body);
  }
  // "ok", or the status and the code, such as "404 not_found".
  [[nodiscard]] std::string verdict() const;
  [[nodiscard]] std::string message() const { return from_json<api::Error>(body).message(); }
};

// A match, with the token of whoever holds each seat.
struct Table {
  api::MatchInfo info;
  std::vector<std::string> tokens;

  [[nodiscard]] const std::string& id() const { return info.id(); }
  [[nodiscard]] std::string route(const std::string& rest = "") const { return "/matches/" + id() + rest; }
};

// A server as its clients see it: the real program, or a World in this process.
class Host {
 public:
  virtual ~Host() = default;

  virtual Answer http(const std::string& method, const std::string& target, const Headers& headers,
                      const std::string& body) = 0;
  // Throws if the handshake is turned away.
  virtual std::unique_ptr<Pipe> connect(const Headers& headers) = 0;

  // Routes are under /api/v1.
  Answer call(const std::string& method, const std::string& route, const std::string& json, const std::string& token);
  Answer get(const std::string& route, const std::string& token = "") { return call("GET", route, "", token); }
  Answer post(const std::string& route, const std::string& json, const std::string& token = "") {
    return call("POST", route, json, token);
  }

  std::string guest(const std::string& name = "Guest");
  // `settings` is more of the request's JSON, such as `"private": true`. The first token is the creator's.
  Table create(const std::string& scenario, const std::string& settings = "");
  Answer sit(const Table& table, int seat, const std::string& token, const std::string& more = "");
  // A match with a new guest in each seat.
  Table start(const std::string& scenario, const std::string& settings = "");
  // The same with a bot in the second seat.
  Table start_against(const std::string& scenario, const std::string& level);
};

}  // namespace bivouac::test
