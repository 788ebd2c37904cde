#pragma once

#include <string>
#include <string_view>

#include "bivouac/v1/socket.pb.h"
#include "server/base/problem.hpp"

namespace bivouac {

// Both put a map's keys in order, so that the same message is always the same bytes.
std::string to_binary(const google::protobuf::Message& message);
std::string to_json(const google::protobuf::Message& message);

// A frame for clients, encoded once for all who get it.
class Frame {
 public:
  explicit Frame(const v1::ServerFrame& frame) : binary_(to_binary(frame)) {}

  static Frame of_update(std::string_view encoded_update);
  static Frame refused(const Problem& why, const std::string& request_id = {});

  [[nodiscard]] const std::string& binary() const { return binary_; }
  [[nodiscard]] const std::string& json() const;

 private:
  Frame() = default;

  std::string binary_;
  mutable std::string json_;
};

// Where one connection's frames go.
class Outbox {
 public:
  virtual ~Outbox() = default;

  // Never throws or calls back into its caller, even if the connection is lost.
  virtual void send(const Frame& frame) = 0;
  // Says why, and closes the connection. Nothing sent afterwards reaches it.
  virtual void dismiss(const Problem& why) = 0;
};

}  // namespace bivouac
