#include "tests/notices/mocks.hpp"

#include <fmt/format.h>
#include <netinet/in.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <list>

namespace bivouac::test {

// One connection. A read gives nothing once the other end has gone.
class MockLine {
 public:
  MockLine(int socket, SSL_CTX* context) : socket_(socket), context_(context) {}
  MockLine(const MockLine&) = delete;
  MockLine& operator=(const MockLine&) = delete;
  ~MockLine() {
    SSL_free(tls_);
    close(socket_);
  }

  bool start_tls() {
    tls_ = SSL_new(context_);
    SSL_set_fd(tls_, socket_);
    return SSL_accept(tls_) == 1;
  }
  [[nodiscard]] bool under_tls() const { return tls_ != nullptr; }
  void hang_up() const { shutdown(socket_, SHUT_RDWR); }

  void write(const std::string& bytes) {
    std::ignore = under_tls() ? SSL_write(tls_, bytes.data(), static_cast<int>(bytes.size()))
                              : send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
  }

  std::optional<std::string> read_until(std::string_view ending) {
    while (!unread_.contains(ending)) {
      if (!fill()) return std::nullopt;
    }
    std::string text = unread_.substr(0, unread_.find(ending));
    unread_.erase(0, text.size() + ending.size());
    return text;
  }

  std::string read(std::size_t count) {
    while (unread_.size() < count && fill()) {
    }
    return std::exchange(unread_, {});
  }

  void keep_silent() { read(std::string::npos); }

 private:
  bool fill() {
    std::array<char, 4096> bytes{};
    const auto count =
        under_tls() ? SSL_read(tls_, bytes.data(), bytes.size()) : recv(socket_, bytes.data(), bytes.size(), 0);
    if (count > 0) unread_.append(bytes.data(), static_cast<std::size_t>(count));
    return count > 0;
  }

  int socket_;
  SSL_CTX* context_;
  SSL* tls_ = nullptr;
  std::string unread_;
};

namespace {

std::shared_ptr<SSL_CTX> self_signed(const std::string& names, const std::string& file) {
  const std::shared_ptr<EVP_PKEY> key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"), EVP_PKEY_free);
  const std::shared_ptr<X509> certificate(X509_new(), X509_free);
  X509* made = certificate.get();
  X509_set_version(made, X509_VERSION_3);
  X509_gmtime_adj(X509_getm_notBefore(made), -3600);
  X509_gmtime_adj(X509_getm_notAfter(made), 3600);
  X509_set_pubkey(made, key.get());
  X509_NAME_add_entry_by_txt(X509_get_subject_name(made), "O", MBSTRING_ASC,
                             reinterpret_cast<const unsigned char*>("mock"), -1, -1, 0);
  X509_set_issuer_name(made, X509_get_subject_name(made));
  const std::shared_ptr<X509_EXTENSION> other_names(
      X509V3_EXT_conf_nid(nullptr, nullptr, NID_subject_alt_name, names.c_str()), X509_EXTENSION_free);
  X509_add_ext(made, other_names.get(), -1);
  X509_sign(made, key.get(), EVP_sha256());
  const std::shared_ptr<BIO> out(BIO_new_file(file.c_str(), "w"), BIO_free);
  PEM_write_bio_X509(out.get(), made);

  std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  SSL_CTX_use_certificate(context.get(), made);
  SSL_CTX_use_PrivateKey(context.get(), key.get());
  return context;
}

template <typename Address>
int listening_at(int family, Address& address) {
  const int listener = socket(family, SOCK_STREAM | SOCK_CLOEXEC, 0);
  auto* general = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (bind(listener, general, size) == 0 && listen(listener, 64) == 0 && getsockname(listener, general, &size) == 0)
    return listener;
  close(listener);
  return -1;
}

std::string in_base64(const std::string& text) {
  std::string encoded(4 * text.size(), '\0');
  encoded.resize(static_cast<std::size_t>(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(encoded.data()),
                                                          reinterpret_cast<const unsigned char*>(text.data()),
                                                          static_cast<int>(text.size()))));
  return encoded;
}

}  // namespace

MockServer::MockServer(Talk talk, const std::string& certified_as)
    : talk_(std::move(talk)), tls_(self_signed(certified_as, certificate_file())) {
  std::signal(SIGPIPE, SIG_IGN);
  sockaddr_in v4{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  listeners_.push_back(listening_at(AF_INET, v4));
  if (listeners_.back() < 0) throw std::runtime_error("a mock cannot listen");
  port_ = ntohs(v4.sin_port);
  // So that "localhost" leads only here, whichever address it has.
  sockaddr_in6 v6{.sin6_family = AF_INET6, .sin6_port = v4.sin_port, .sin6_addr = in6addr_loopback};
  if (const int listener = listening_at(AF_INET6, v6); listener >= 0) listeners_.push_back(listener);
  acceptor_ = std::jthread([this](const std::stop_token& stop) { accept_all(stop); });
}

MockServer::~MockServer() {
  acceptor_.request_stop();
  acceptor_.join();
  for (const int listener : listeners_) close(listener);
}

void MockServer::accept_all(const std::stop_token& stop) {
  std::list<MockLine> lines;
  std::list<std::jthread> talks;
  while (!stop.stop_requested()) {
    for (const int listener : listeners_) {
      if (pollfd waiting{listener, POLLIN}; poll(&waiting, 1, 2) <= 0) continue;
      ++connections_;
      MockLine& line = lines.emplace_back(accept4(listener, nullptr, nullptr, SOCK_CLOEXEC), tls_.get());
      talks.emplace_back([this, &line] {
        talk_(line);
        line.hang_up();
      });
    }
  }
  for (const MockLine& line : lines) line.hang_up();
}

MockMailServer::MockMailServer(MailServerWays ways)
    : ways_(std::move(ways)), server([this](MockLine& line) { talk(line); }, ways_.certified_as) {}

std::string MockMailServer::url() const {
  return fmt::format("{}://127.0.0.1:{}", ways_.tls == MailServerWays::Tls::implicit ? "smtps" : "smtp", server.port());
}

void MockMailServer::talk(MockLine& line) {
  const auto say = [&](const std::string& reply) { line.write(reply + "\r\n"); };
  if (ways_.tls == MailServerWays::Tls::implicit && !line.start_tls()) return;
  say("220 mock");
  bool logged_in = !ways_.needs_log_in;
  std::string recipient;
  while (const auto command = line.read_until("\r\n")) {
    commands.add(*command);
    if (command->starts_with("EHLO")) {
      const bool offers_tls = ways_.tls == MailServerWays::Tls::starttls && !line.under_tls();
      say(fmt::format("250-mock\r\n{}250 AUTH {}", offers_tls ? "250-STARTTLS\r\n" : "", ways_.mechanisms));
    } else if (*command == "STARTTLS") {
      say("220 go on");
      if (!line.start_tls()) return;
    } else if (*command == "AUTH PLAIN") {
      say("334 ");
      logged_in = line.read_until("\r\n") == in_base64(fmt::format("{0}{1}{0}{2}", '\0', user, password));
      say(logged_in ? "235 welcome" : "535 wrong");
    } else if (*command == "AUTH CRAM-MD5") {
      say("334 " + in_base64("<challenge@mock>"));
      logged_in = line.read_until("\r\n").has_value();
      say("235 welcome");
    } else if (command->starts_with("MAIL FROM:")) {
      say(logged_in ? "250 ok" : "530 log in first");
    } else if (command->starts_with("RCPT TO:")) {
      recipient = command->substr(command->find(':') + 1);
      say(ways_.recipient_reply);
    } else if (*command == "DATA") {
      say("354 go on");
      messages.add({recipient, line.read_until("\r\n.\r\n").value_or(""), line.under_tls()});
      if (ways_.message_reply.empty()) return line.keep_silent();
      say(ways_.message_reply);
    } else {
      return say("221 goodbye");
    }
  }
}

MockWebhook::MockWebhook(std::vector<std::string> answers, bool secure)
    : MockWebhook(secure, [this, answers = std::move(answers)](const Request&) {
        const std::size_t turn = answered_++;
        return turn < answers.size() ? answers[turn] : "204 No Content";
      }) {}

MockWebhook::MockWebhook(bool secure, std::function<std::string(const Request&)> answer)
    : answer_(std::move(answer)), secure_(secure), server([this](MockLine& line) { talk(line); }, "IP:127.0.0.1") {}

std::string MockWebhook::url(const std::string& host, const std::string& path) const {
  return fmt::format("{}://{}:{}{}", secure_ ? "https" : "http", host, server.port(), path);
}

void MockWebhook::talk(MockLine& line) {
  constexpr std::string_view length = "Content-Length: ";
  if (secure_ && !line.start_tls()) return;
  const auto head = line.read_until("\r\n\r\n");
  if (!head || !head->contains(length)) return;
  const Request request{*head, line.read(std::stoul(head->substr(head->find(length) + length.size())))};
  const std::string answer = answer_(request);
  requests.add(request);
  if (answer.empty()) return line.keep_silent();
  line.write("HTTP/1.1 " + answer + (answer.contains("\r\n\r\n") ? "" : "\r\n\r\n"));
}

}  // namespace bivouac::test
