// The real process with too little of something, or with clients that misbehave.
#include <arpa/inet.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <atomic>
#include <deque>
#include <thread>

#include "tests/rig/client.hpp"
#include "tests/rig/process.hpp"
#include "tests/support/environment.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

// A TCP connection to the test's own server.
class RawConnection {
 public:
  explicit RawConnection(const Server& server) : socket_(::socket(AF_INET, SOCK_STREAM, 0)) {
    const sockaddr_in address{AF_INET, htons(std::stoi(server.url.port)), {htonl(INADDR_LOOPBACK)}, {}};
    const timeval wait{std::chrono::duration_cast<std::chrono::seconds>(patience).count(), 0};
    setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &wait, sizeof wait);
    EXPECT_EQ(::connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
  }
  RawConnection(const RawConnection&) = delete;
  RawConnection& operator=(const RawConnection&) = delete;
  ~RawConnection() { ::close(socket_); }

  void write(std::string_view bytes) const { ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL); }

  [[nodiscard]] std::string read(std::size_t count) const {
    std::string bytes(count, '\0');
    bytes.resize(std::max<ssize_t>(::recv(socket_, bytes.data(), count, MSG_WAITALL), 0));
    return bytes;
  }

  // All that comes before the server ends the connection; nothing if it never does.
  [[nodiscard]] std::optional<std::string> read_to_end() const {
    std::string all;
    std::array<char, 4096> chunk{};
    ssize_t count = 0;
    while ((count = ::recv(socket_, chunk.data(), chunk.size(), 0)) > 0) all.append(chunk.data(), count);
    return count < 0 && errno == EAGAIN ? std::nullopt : std::optional(all);
  }

 private:
  int socket_;
};

template <typename Resource>
void set_limit(const Server& server, Resource resource, rlim_t most) {
  rlimit limit{};
  ASSERT_EQ(prlimit(server.program->pid(), resource, nullptr, &limit), 0);
  limit.rlim_cur = std::min(most, limit.rlim_max);
  ASSERT_EQ(prlimit(server.program->pid(), resource, &limit, nullptr), 0);
}

TEST(Hardship, AFullDiskRefusesOrdersClearlyAndRecoversWhenThereIsRoom) {
  Server server;
  const Table table = server.start("tippecanoe");
  auto players = seat_all(server, table);
  const api::Order order = players[0].suggest().front();
  const std::uint32_t seq = players[0].seq();

  set_limit(server, RLIMIT_FSIZE, std::filesystem::file_size(server.db + "-wal"));
  EXPECT_EQ(players[0].submit(order, "order"), "unavailable");
  EXPECT_THAT(players[0].refusal().message(), HasSubstr("database failed"));
  EXPECT_EQ(server.post("/guests", R"({"name": "Cat"})").verdict(), "503 unavailable");
  EXPECT_EQ(Client::player(server, table, 1).seq(), seq) << "the game can still be looked at";

  set_limit(server, RLIMIT_FSIZE, RLIM_INFINITY);
  EXPECT_EQ(players[0].submit(order, "order"), "accepted");
  server.restart();
  EXPECT_EQ(Client::player(server, table, 0).seq(), seq + 1);
}

TEST(Hardship, RunningOutOfFileDescriptorsDoesNotEndTheServer) {
  Server server;
  auto players = seat_all(server, server.start("tippecanoe"));
  set_limit(server, RLIMIT_NOFILE, 40);
  std::deque<RawConnection> crowd;
  while (crowd.size() < 60) crowd.emplace_back(server);
  wait_for([&] { return server.program->errors().contains("Too many open files"); }, "the log line");
  EXPECT_EQ(play_on(players, 3), 3);
  crowd.clear();
  EXPECT_EQ(server.http("GET", "/healthz", {}, "").status, 200);
  set_limit(server, RLIMIT_NOFILE, RLIM_INFINITY);
}

TEST(Hardship, ARequestThatIsTooSlowIsCutOffAndOneInPiecesIsNot) {
  const Server hasty({"--request-seconds", "1"});
  const RawConnection slow(hasty);
  slow.write("POST /api/v1/guests HTTP/1.1\r\nContent-Length: 100\r\n\r\n{");
  EXPECT_EQ(slow.read_to_end(), "");

  const Server patient;
  const RawConnection steady(patient);
  steady.write("GET /healthz HTTP/1.1\r\nConnec");
  std::this_thread::sleep_for(50ms);
  steady.write("tion: close\r\n\r\n");
  EXPECT_THAT(steady.read_to_end().value(), testing::StartsWith("HTTP/1.1 200"));

  const RawConnection garbled(patient);
  garbled.write("\x16\x03\x01 hello\r\n\r\n");
  EXPECT_THAT(garbled.read_to_end().value(), HasSubstr("not an HTTP request"));
}

TEST(Hardship, AClientThatAsksBeforeItSendsABodyIsToldToGoOnOrToStop) {
  const Server server;
  const std::string head =
      "POST /api/v1/guests HTTP/1.1\r\nConnection: close\r\nExpect: 100-Continue\r\nContent-Length: ";
  const RawConnection small(server);
  small.write(head + "14\r\n\r\n");
  ASSERT_EQ(small.read(25), "HTTP/1.1 100 Continue\r\n\r\n");
  small.write(R"({"name":"Ann"})");
  EXPECT_THAT(small.read_to_end().value(), testing::StartsWith("HTTP/1.1 200"));

  const RawConnection large(server);
  large.write(head + "1000000\r\n\r\n");
  EXPECT_THAT(large.read_to_end().value(), testing::StartsWith("HTTP/1.1 413"));
}

TEST(Hardship, AReaderThatFallsFarBehindIsDroppedAndOneThatLagsIsNot) {
  Server server;
  const Table table = server.start("picket-line");
  Client enemy = Client::player(server, table, 1);
  Client reader = Client::player(server, table, 0);
  // A refusal repeats its request id, which makes a large answer cheap to ask for.
  api::ClientFrame frame;
  frame.mutable_offers()->set_request_id(std::string(60'000, 'r'));
  const auto ask_without_reading = [&](int times) {
    for (int i = 0; i < times; ++i) reader.send(frame);
  };
  ask_without_reading(130);
  const std::size_t frames = reader.frames.size();
  EXPECT_EQ(reader.sync().frames.size(), frames + 130) << "just under 8 MiB";

  EXPECT_ANY_THROW(ask_without_reading(2000));
  enemy.sync().read_until([&] { return enemy.presence.connected_size() == 1; });
  EXPECT_EQ(Client::player(server, table, 0).submit(R"({"endPhase": {}})"), "accepted");
}

// Plays match after match, and notes every order that is accepted.
struct Grinder {
  std::map<std::string, std::set<std::pair<std::string, std::string>>> accepted;  // by match: seat and request id
  std::vector<Table> tables;
  int requests = 0;

  void grind(Server& server, const char* scenario, SeededDice pick, std::atomic<int>& progress) {
    while (true) {
      if (tables.empty()) tables.push_back(server.start(scenario));
      auto players = seat_all(server, tables.back());
      while (Client* player = whose_turn(players)) {
        const auto orders = player->suggest();
        const std::string request = std::to_string(++requests);
        if (player->submit(orders[pick.below(orders.size())], request) != "accepted") return;
        accepted[tables.back().id()].emplace(player->seat, request);
        ++progress;
      }
      tables.push_back(server.start(scenario));
    }
  }
};

// BIVOUAC_KILLS=200 is the long run.
TEST(Hardship, NoAcceptedOrderIsMissingAfterKillsUnderLoad) {
  const int kills = number_from_environment("BIVOUAC_KILLS", 4);
  Server server;
  SeededDice chance(1);
  std::array<Grinder, 4> grinders;
  for (int kill = 0; kill < kills; ++kill) {
    std::atomic<int> orders = 0;
    std::vector<std::jthread> load;
    load.reserve(grinders.size());
    for (Grinder& grinder : grinders) {
      load.emplace_back([&, scenario = load.size() % 2 == 0 ? "tippecanoe" : "stoney-creek", seed = chance.next()] {
        try {
          grinder.grind(server, scenario, SeededDice(seed), orders);
          ADD_FAILURE() << "a suggestion was refused";
        } catch (const std::exception&) {
          return;  // the server was killed
        }
      });
    }
    wait_for([&, enough = chance.roll(40)] { return orders >= enough; }, "orders");
    server.kill();
    load.clear();
    server.launch();
  }

  std::size_t orders = 0;
  for (Grinder& grinder : grinders) {
    for (const Table& table : grinder.tables) {
      Client::player(server, table, 0).submit(R"({"resign": {}})");
      api::Record record;
      ASSERT_TRUE(record.ParseFromString(
          server.http("GET", "/api/v1" + table.route("/record"), {{"Accept", "application/x-protobuf"}}, "").body));
      auto missing = grinder.accepted[table.id()];
      orders += missing.size();
      for (const auto& step : record.steps()) missing.erase({step.seat(), step.request_id()});
      EXPECT_THAT(missing, testing::IsEmpty());
    }
  }
  fmt::print("{} kills, {} accepted orders\n", kills, orders);
  EXPECT_GE(orders, kills);
}

}  // namespace
}  // namespace bivouac::test
