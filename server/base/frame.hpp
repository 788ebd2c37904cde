#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "bivouac/v1/socket.pb.h"
#include "server/base/problem.hpp"

namespace bivouac {

// Both put a map's keys in order, so that the same message is always the same bytes.
std::string to_binary(const google::protobuf::Message& message);
std::string to_json(const google::protobuf::Message& message);

// A frame for clients, encoded once for all who get it. Its copies share their bytes, and any thread may read them.
class Frame {
 public:
  explicit Frame(const v1::ServerFrame& frame) : Frame(to_binary(frame), {}) {}

  static Frame of_update(std::string_view encoded_update);
  // One that is already encoded, and is sent only to sockets that take that form.
  static Frame of_bytes(std::string bytes, bool json);
  static Frame refused(const Problem& why, const std::string& request_id = {});

  [[nodiscard]] const std::string& binary() const { return forms_->binary; }
  // It is made when it is first asked for.
  [[nodiscard]] const std::string& json() const;
  [[nodiscard]] bool has_json() const;
  [[nodiscard]] std::shared_ptr<const std::string> shared(bool as_json) const {
    return {forms_, as_json ? &json() : &binary()};
  }

 private:
  struct Forms {
    std::string binary;
    std::string json;  // set once, under the lock
    std::mutex lock;
  };

  Frame(std::string binary, std::string json);

  std::shared_ptr<Forms> forms_;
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
