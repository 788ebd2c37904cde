#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "tests/rig/process.hpp"

struct ssl_ctx_st;

namespace bivouac::test {

class MockLine;

// A server on a loopback port of its own, with a thread for each connection and a self-signed certificate.
class MockServer {
 public:
  using Talk = std::function<void(MockLine&)>;

  MockServer(Talk talk, const std::string& certified_as);
  MockServer(const MockServer&) = delete;
  MockServer& operator=(const MockServer&) = delete;
  ~MockServer();

  [[nodiscard]] std::string port() const { return std::to_string(port_); }
  [[nodiscard]] std::string certificate_file() const { return scratch_.path("certificate.pem"); }
  [[nodiscard]] int connections() const { return connections_; }

 private:
  void accept_all(const std::stop_token& stop);

  Talk talk_;
  Scratch scratch_;
  std::shared_ptr<ssl_ctx_st> tls_;
  std::vector<int> listeners_;
  int port_ = 0;
  std::atomic<int> connections_ = 0;
  std::jthread acceptor_;
};

template <typename Item>
class Inbox {
 public:
  void add(Item item) {
    const std::scoped_lock lock(mutex_);
    items_.push_back(std::move(item));
  }
  [[nodiscard]] std::vector<Item> all() const {
    const std::scoped_lock lock(mutex_);
    return items_;
  }
  [[nodiscard]] std::vector<Item> await(std::size_t count) const {
    wait_for([&] { return all().size() >= count; }, "a mock to be called");
    return all();
  }

 private:
  mutable std::mutex mutex_;
  std::vector<Item> items_;
};

struct MailServerWays {
  enum class Tls { starttls, implicit, none };

  Tls tls = Tls::starttls;
  std::string certified_as = "IP:127.0.0.1";
  bool needs_log_in = true;
  std::string mechanisms = "PLAIN";  // that it offers; it checks PLAIN, and believes any CRAM-MD5
  std::string recipient_reply = "250 ok";
  std::string message_reply = "250 queued";  // if empty, it never replies
};

class MockMailServer {
 public:
  static constexpr const char* user = "games@example.org";
  static constexpr const char* password = "correct-horse-battery";

  struct Message {
    std::string recipient;
    std::string bytes;
    bool under_tls;
  };

  explicit MockMailServer(MailServerWays ways = {});
  [[nodiscard]] std::string url() const;

  Inbox<Message> messages;
  Inbox<std::string> commands;

 private:
  void talk(MockLine& line);

  MailServerWays ways_;

 public:
  MockServer server;
};

class MockWebhook {
 public:
  struct Request {
    std::string head;
    std::string body;
  };

  // Each answer is a status line's end with any headers, such as "429 Slow\r\nRetry-After: 2", and then optionally a
  // blank line and a body. An empty one is never given. Once they run out, it answers 204.
  explicit MockWebhook(std::vector<std::string> answers = {}, bool secure = false);
  // One that works out each answer.
  MockWebhook(bool secure, std::function<std::string(const Request&)> answer);
  [[nodiscard]] std::string url(const std::string& host = "127.0.0.1",
                                const std::string& path = "/hooks/secret-path") const;

  Inbox<Request> requests;

 private:
  void talk(MockLine& line);

  std::function<std::string(const Request&)> answer_;
  std::atomic<std::size_t> answered_ = 0;
  bool secure_;

 public:
  MockServer server;
};

}  // namespace bivouac::test
