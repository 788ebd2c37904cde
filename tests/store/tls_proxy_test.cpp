// PostgreSQL behind a proxy that ends TLS, and whose records are longer than the database's own.
#include <arpa/inet.h>
#include <fmt/format.h>
#include <openssl/ssl.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "server/store/postgres/connection.hpp"
#include "tests/rig/postgres.hpp"

namespace bivouac::test {
namespace {

class LoopbackSocket {
 public:
  explicit LoopbackSocket(int number = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) : number(number) {}
  LoopbackSocket(const LoopbackSocket&) = delete;
  LoopbackSocket& operator=(const LoopbackSocket&) = delete;
  ~LoopbackSocket() { close(number); }

  // `how` is bind or connect.
  void attach(int (*how)(int, const sockaddr*, socklen_t), const std::string& port) const {
    const sockaddr_in address{AF_INET, htons(std::stoi(port)), {htonl(INADDR_LOOPBACK)}, {}};
    EXPECT_EQ(how(number, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
  }

  int number;
};

// Up to the ReadyForQuery that ends it.
std::string whole_answer_from(const LoopbackSocket& database) {
  constexpr std::string_view ready("Z\0\0\0\5I", 6);
  std::string answer;
  std::array<char, 4096> bytes{};
  while (!answer.ends_with(ready)) {
    const ssize_t count = recv(database.number, bytes.data(), bytes.size(), 0);
    if (count <= 0) break;
    answer.append(bytes.data(), count);
  }
  return answer;
}

// Serves one connection, and passes each answer on in one write.
void relay_under_tls(const LoopbackSocket& listener, SSL_CTX* context, const std::string& database_port) {
  const LoopbackSocket client(accept(listener.number, nullptr, nullptr));
  const LoopbackSocket database;
  database.attach(connect, database_port);
  std::array<char, 4096> bytes{};
  ASSERT_EQ(recv(client.number, bytes.data(), 8, MSG_WAITALL), 8) << "the request for TLS";
  send(client.number, "S", 1, MSG_NOSIGNAL);
  const std::unique_ptr<SSL, decltype(&SSL_free)> tls(SSL_new(context), SSL_free);
  SSL_set_fd(tls.get(), client.number);
  ASSERT_EQ(SSL_accept(tls.get()), 1);
  for (int count = 0; (count = SSL_read(tls.get(), bytes.data(), bytes.size())) > 0;) {
    send(database.number, bytes.data(), count, MSG_NOSIGNAL);
    const std::string answer = whole_answer_from(database);
    if (answer.empty()) return;
    SSL_write(tls.get(), answer.data(), static_cast<int>(answer.size()));
  }
}

TEST(TlsProxy, AnAnswerInLongRecordsIsReadToItsEnd) {
  const Scratch scratch;
  const std::string keys = scratch.path("keys.pem");
  Program openssl("/usr/bin/env", {"openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/O=test",
                                   "-keyout", keys, "-out", keys});
  ASSERT_EQ(openssl.wait(), 0) << openssl.errors();
  const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  ASSERT_EQ(SSL_CTX_use_certificate_chain_file(context.get(), keys.c_str()), 1);
  ASSERT_EQ(SSL_CTX_use_PrivateKey_file(context.get(), keys.c_str(), SSL_FILETYPE_PEM), 1);

  const ScratchDatabase database;
  const std::string port = free_port();
  const LoopbackSocket listener;
  listener.attach(bind, port);
  ASSERT_EQ(listen(listener.number, 1), 0);
  const std::jthread proxy([&] { relay_under_tls(listener, context.get(), database.port); });
  PgConnection connection(
      fmt::format("postgresql://postgres@127.0.0.1:{}/{}?sslmode=require&gssencmode=disable", port, database.name));
  // The first record ends in the middle of a row, so the second no longer fits libpq's buffer of 16 KiB.
  EXPECT_EQ(connection.run("SELECT repeat('a', 6000) FROM generate_series(1, 5)"), 5);
}

}  // namespace
}  // namespace bivouac::test
