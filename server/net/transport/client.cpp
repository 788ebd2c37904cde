#include "server/net/transport/client.hpp"

#include <utility>

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>

namespace bivouac {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;

constexpr std::uint64_t max_answer_bytes = std::uint64_t{256} * 1024 * 1024;

// A blocking stream, plain or TLS, that gives up after its patience.
class Line {
 public:
  using executor_type = asio::io_context::executor_type;

  Line(const Url& server, Millis patience) : patience_(patience) {
    ErrorCode error;
    const auto found = tcp::resolver(context_).resolve(server.host, server.port);
    wait(
        [&](const Finish& finish) {
          asio::async_connect(socket_, found, [=](ErrorCode failed, const auto&) { finish(failed, 0); });
        },
        error);
    if (error) throw std::runtime_error(error.message());
    socket_.set_option(tcp::no_delay(true));
    if (server.secure) secure(server.host);
  }

  executor_type get_executor() { return context_.get_executor(); }

  template <typename Buffers>
  std::size_t read_some(const Buffers& buffers, ErrorCode& error) {
    const asio::mutable_buffer first = beast::buffers_front(buffers);
    return wait(
        [&](const Finish& finish) {
          tls_ ? tls_->async_read_some(first, finish) : socket_.async_read_some(first, finish);
        },
        error);
  }

  template <typename Buffers>
  std::size_t write_some(const Buffers& buffers, ErrorCode& error) {
    const std::string bytes = beast::buffers_to_string(buffers);
    const asio::const_buffer all = asio::buffer(bytes);
    return wait(
        [&](const Finish& finish) {
          tls_ ? tls_->async_write_some(all, finish) : socket_.async_write_some(all, finish);
        },
        error);
  }

  // Beast's concepts ask for these, but it calls only the two above.
  template <typename Buffers>
  std::size_t read_some(const Buffers& buffers);
  template <typename Buffers>
  std::size_t write_some(const Buffers& buffers);

  friend void teardown(beast::role_type /*role*/, Line& line, ErrorCode& error) {
    std::ignore = line.socket_.close(error);
  }
  friend void beast_close_socket(Line& line) { line.socket_.close(); }

 private:
  using Finish = std::function<void(ErrorCode, std::size_t)>;

  void secure(const std::string& host) {
    trust_.emplace(asio::ssl::context::tls_client).set_default_verify_paths();
    tls_.emplace(socket_, *trust_);
    tls_->set_verify_mode(asio::ssl::verify_peer);
    tls_->set_verify_callback(asio::ssl::host_name_verification(host));
    SSL_set_tlsext_host_name(tls_->native_handle(), host.c_str());
    ErrorCode error;
    wait(
        [&](const Finish& finish) {
          tls_->async_handshake(asio::ssl::stream_base::client, [=](ErrorCode failed) { finish(failed, 0); });
        },
        error);
    if (error) throw std::runtime_error("TLS: " + error.message());
  }

  std::size_t wait(const std::function<void(const Finish&)>& begin, ErrorCode& error) {
    std::size_t moved = 0;
    begin([&](ErrorCode failed, std::size_t bytes) {
      error = failed;
      moved = bytes;
    });
    context_.restart();
    context_.run_for(patience_);
    if (!context_.stopped()) {
      socket_.close();
      context_.run();
      error = asio::error::timed_out;
    }
    return moved;
  }

  Millis patience_;
  asio::io_context context_{1};
  tcp::socket socket_{context_};
  std::optional<asio::ssl::context> trust_;
  std::optional<asio::ssl::stream<tcp::socket&>> tls_;
};

std::string host_header(const Url& server) { return server.origin.substr(server.origin.find("://") + 3); }

void check(ErrorCode error) {
  if (error) throw std::runtime_error(error.message());
}

}  // namespace

HttpResponse http_request(const Url& server, const std::string& method, const std::string& target,
                          const Headers& headers, const std::string& body, Millis patience) {
  Line line(server, patience);
  http::request<http::string_body> request(http::string_to_verb(method), target, 11, body);
  request.set(http::field::host, host_header(server));
  for (const auto& [name, value] : headers) request.set(name, value);
  request.keep_alive(false);
  request.prepare_payload();
  ErrorCode error;
  http::write(line, request, error);
  check(error);

  beast::flat_buffer buffer;
  http::response_parser<http::string_body> parser;
  parser.body_limit(max_answer_bytes);
  parser.skip(method == "HEAD");
  http::read(line, buffer, parser, error);
  check(error);
  HttpResponse answer{static_cast<int>(parser.get().result_int()), {}, std::move(parser.get().body())};
  for (const auto& field : parser.get()) answer.headers.add_received(field.name_string(), field.value());
  return answer;
}

struct ClientSocket::Stream {
  beast::websocket::stream<Line, false> socket;
  int pings = 0;

  Stream(const Url& server, Millis patience) : socket(server, patience) {}
};

ClientSocket::ClientSocket(const Url& server, const std::string& target, const Headers& headers, Millis patience)
    : stream_(std::make_unique<Stream>(server, patience)) {
  auto& socket = stream_->socket;
  socket.set_option(beast::websocket::stream_base::decorator([headers](beast::websocket::request_type& request) {
    for (const auto& [name, value] : headers) request.set(name, value);
  }));
  socket.control_callback([&pings = stream_->pings](beast::websocket::frame_type kind, beast::string_view /*data*/) {
    if (kind == beast::websocket::frame_type::ping) ++pings;
  });
  ErrorCode error;
  socket.handshake(host_header(server), target, error);
  check(error);
}

ClientSocket::~ClientSocket() = default;

void ClientSocket::send(std::string_view message, bool text) {
  ErrorCode error;
  stream_->socket.text(text);
  stream_->socket.write(asio::buffer(message), error);
  check(error);
}

std::optional<ClientSocket::Message> ClientSocket::receive() {
  beast::flat_buffer buffer;
  ErrorCode error;
  stream_->socket.read(buffer, error);
  if (error && close_code() != 0) return std::nullopt;
  check(error);
  return Message{beast::buffers_to_string(buffer.data()), stream_->socket.got_text()};
}

int ClientSocket::close_code() const { return stream_->socket.reason().code; }
std::string ClientSocket::close_reason() const { return stream_->socket.reason().reason.c_str(); }
int ClientSocket::pings_received() const { return stream_->pings; }

}  // namespace bivouac
