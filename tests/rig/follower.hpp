#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "server/base/frame.hpp"
#include "server/base/gzip.hpp"
#include "tests/rig/client.hpp"

namespace bivouac::test {

// A socket that follows pages, in JSON.
class Follower {
 public:
  Follower(Host& host, const std::vector<std::string>& paths, const std::string& token = "")
      : client(host, Wording::json) {
    follow(paths, token);
  }

  void follow(const std::vector<std::string>& paths, const std::string& token = "") {
    api::ClientFrame frame;
    frame.mutable_follow()->mutable_pages()->Add(paths.begin(), paths.end());
    frame.mutable_follow()->set_token(token);
    client.send(frame);
    client.sync();
  }

  // The last that it has been sent, as the body of a GET's answer.
  std::string json(const std::string& path) {
    std::string last;
    for (const api::ServerFrame& frame : client.sync().frames) {
      if (frame.page().path() != path) continue;
      last = frame.page().has_error() ? to_json(frame.page().error()) : gunzip(frame.page().body());
    }
    return last;
  }

  template <typename Message>
  Message latest(const std::string& path) {
    return from_json<Message>(json(path));
  }

  std::size_t frames() { return client.sync().frames.size(); }

  Client client;
};

}  // namespace bivouac::test
