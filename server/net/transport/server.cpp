#include "server/net/transport/server.hpp"

#include <netinet/tcp.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/thread_pool.hpp>
#include <thread>
#include <utility>

#include "server/net/transport/connection.hpp"

namespace bivouac::transport {
namespace {

using Acceptor = asio::basic_socket_acceptor<asio::ip::tcp, Executor>;

constexpr Millis accept_pause{100};
constexpr Millis shutdown_poll{10};
constexpr int shutdown_polls = 500;
// Beyond this, what a reader has not taken waits in our queue, where it is shared and counted, and not in the kernel's.
constexpr int max_unsent_in_kernel_bytes = 64 * 1024;
constexpr int pool_niceness = 10;
constexpr int long_pool_niceness = 19;

Coroutine pause(Millis delay) {
  Alarm alarm(co_await asio::this_coro::executor, delay);
  co_await alarm.async_wait(awaited);
}

class Port final : public Listener {
 public:
  Port(ServerState& state, const asio::ip::tcp::endpoint& endpoint)
      : state_(state), acceptor_(state.context.get_executor(), endpoint) {
    // The sockets that it accepts inherit this.
    setsockopt(acceptor_.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &max_unsent_in_kernel_bytes, sizeof(int));
  }

  [[nodiscard]] std::uint16_t port() const override { return acceptor_.local_endpoint().port(); }
  void serve(Site& site) override { asio::co_spawn(acceptor_.get_executor(), accept(site), log_escape); }
  void close() { acceptor_.close(); }

 private:
  Coroutine accept(Site& site) {
    bool failing = false;
    while (acceptor_.is_open()) {
      TcpSocket socket(state_.context);
      const auto [error] = co_await acceptor_.async_accept(socket, awaited);
      if (!error) start_connection(state_, site, std::move(socket));
      // With no file descriptors left, the client waits in the backlog until one is free.
      if (error && !failing && !state_.stopping)
        spdlog::error("cannot accept connections for now: {}", error.message());
      failing = error.failed();
      if (failing) co_await pause(accept_pause);
    }
  }

  ServerState& state_;
  Acceptor acceptor_;
};

class AsioNetwork final : public Network {
 public:
  explicit AsioNetwork(const TransportLimits& limits) : state_{.limits = limits} {}
  AsioNetwork(const AsioNetwork&) = delete;
  AsioNetwork& operator=(const AsioNetwork&) = delete;
  ~AsioNetwork() override { destroying_ = true; }

  [[nodiscard]] Millis now() const override {
    return std::chrono::duration_cast<Millis>(std::chrono::system_clock::now().time_since_epoch());
  }

  [[nodiscard]] SteadyTime steady_now() const override {
    return std::chrono::time_point_cast<Millis>(std::chrono::steady_clock::now());
  }

  [[nodiscard]] Micros busy_time() const override {
    timespec used{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return std::chrono::seconds(used.tv_sec) + Micros(used.tv_nsec / 1000);
  }

  Timer after(Millis delay, std::function<void()> then) override {
    auto alarm = std::make_shared<Alarm>(state_.context, delay);
    alarm->async_wait([held = std::weak_ptr(alarm), then = std::move(then)](ErrorCode /*cancelled*/) {
      if (!held.expired()) then();
    });
    return alarm;
  }

  void post(std::function<void()> then) override {
    if (!destroying_) asio::post(state_.context, std::move(then));
  }

  void offload(std::function<void()> work, std::function<void()> then) override {
    run_on(pool_, pool_niceness, std::move(work), std::move(then));
  }

  void offload_long(std::function<void()> work, std::function<void()> then) override {
    run_on(long_pool_, long_pool_niceness, std::move(work), std::move(then));
  }

  Listener& listen(const std::string& host, std::uint16_t port) override {
    try {
      const auto found =
          asio::ip::tcp::resolver(state_.context).resolve(host, std::to_string(port), asio::ip::resolver_base::passive);
      return ports_.emplace_back(state_, found.begin()->endpoint());
    } catch (const boost::system::system_error& error) {
      throw std::runtime_error(error.code().message());
    }
  }

  void run() override {
    signals_.async_wait([this](ErrorCode /*cancelled*/, int /*signal*/) {
      asio::co_spawn(state_.context.get_executor(), shut_down(), log_escape);
    });
    while (!state_.context.stopped()) {
      try {
        state_.context.run();
      } catch (...) {
        log_escape(std::current_exception());
      }
    }
    for (asio::thread_pool* pool : {&pool_, &long_pool_}) pool->stop();
    for (asio::thread_pool* pool : {&pool_, &long_pool_}) pool->join();
  }

 private:
  void run_on(asio::thread_pool& pool, int niceness, std::function<void()> work, std::function<void()> then) {
    asio::post(pool, [this, niceness, work = std::move(work), then = std::move(then)]() mutable {
      // On Linux this is the thread's own priority: thinking gives way to the loop and the store.
      [[maybe_unused]] thread_local const int lowered = setpriority(PRIO_PROCESS, gettid(), niceness);
      work();
      post(std::exchange(then, nullptr));
    });
  }

  Coroutine shut_down() {
    spdlog::info("stopping");
    state_.stopping = true;
    for (Port& port : ports_) port.close();
    for (int poll = 0; poll == 0 || (poll < shutdown_polls && state_.work_in_hand > 0); ++poll)
      co_await pause(shutdown_poll);
    for (Connection* connection : state_.connections) hang_up(*connection);
    for (int poll = 0; poll < shutdown_polls && !state_.connections.empty(); ++poll) co_await pause(shutdown_poll);
    state_.context.stop();
  }

  std::atomic<bool> destroying_ = false;  // callbacks that are dropped with the context may still post
  ServerState state_;
  std::deque<Port> ports_;
  asio::signal_set signals_{state_.context, SIGTERM, SIGINT};
  unsigned pool_threads_ = std::max(2U, std::thread::hardware_concurrency());
  asio::thread_pool pool_{pool_threads_};
  asio::thread_pool long_pool_{pool_threads_};
};

}  // namespace
}  // namespace bivouac::transport

std::unique_ptr<bivouac::Network> bivouac::make_network(const TransportLimits& limits) {
  return std::make_unique<transport::AsioNetwork>(limits);
}
