// What waits for slow readers is shared, and bounded in all.
#include "server/net/transport/send_queue.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <deque>

#include "server/net/transport/http.hpp"

namespace bivouac::transport {
namespace {

using namespace std::string_literals;

class SlowReaders : public testing::Test {
 protected:
  static std::shared_ptr<const std::string> message(std::size_t bytes, char letter = 'x') {
    return std::make_shared<const std::string>(bytes, letter);
  }

  SendQueue& stalled(const std::string& name, const std::shared_ptr<const std::string>& waiting) {
    SendQueue& queue = queues.emplace_back(backlog, [this, name] { dropped.push_back(name); });
    queue.push(Opcode::binary, waiting);
    queue.stall();
    return queue;
  }

  Backlog backlog{1'000'000};
  std::deque<SendQueue> queues;
  std::vector<std::string> dropped;
};

TEST_F(SlowReaders, GetEveryByteInOrderHoweverLittleTheyTakeAtATime) {
  const std::string expected = "\x82\x7d"s + *message(125, 'a') + "\x81\x7e\x00\x7e"s + *message(126, 'b') +
                               "\x89\x00"s + "\x82\x7f\0\0\0\0\0\x01\0\0"s + *message(65'536, 'c') + "dd";
  for (const std::size_t at_a_time : {127, 129, 1000, 100'000}) {
    SendQueue& queue = stalled("reader", message(125, 'a'));
    queue.push(Opcode::text, message(126, 'b'));
    queue.push(Opcode::ping, message(0));
    queue.push(Opcode::binary, message(65'536, 'c'));
    queue.push(Opcode::none, message(2, 'd'));
    std::string taken;
    for (std::string next; !queue.empty();) {
      queue.peek(next);
      ASSERT_LE(next.size(), SendQueue::max_write_bytes);
      next.resize(std::min(next.size(), at_a_time));
      taken += next;
      queue.pop(next.size());
    }
    EXPECT_TRUE(taken == expected) << at_a_time;
    EXPECT_EQ(backlog.bytes(), 0);
  }
}

TEST_F(SlowReaders, WhoWaitForTheSameBytesCountThemOnce) {
  const auto shared = message(500'000);
  for (int reader = 0; reader < 1000; ++reader) stalled("reader", shared);
  EXPECT_THAT(dropped, testing::IsEmpty());
  queues.clear();
  EXPECT_EQ(backlog.bytes(), 0);
  EXPECT_EQ(shared.use_count(), 1);
}

TEST_F(SlowReaders, AreDroppedWorstFirstAndPlayersLast) {
  SendQueue& player = stalled("player", message(400'000));
  player.favour();
  stalled("a little behind", message(100'000));
  SendQueue& worst = stalled("far behind", message(300'000));
  EXPECT_THAT(dropped, testing::IsEmpty());
  worst.push(Opcode::binary, message(200'000));
  EXPECT_THAT(dropped, testing::ElementsAre("far behind"));
  player.push(Opcode::binary, message(500'000));
  EXPECT_THAT(dropped, testing::ElementsAre("far behind", "a little behind"));
  player.push(Opcode::binary, message(100'000));
  EXPECT_THAT(dropped, testing::ElementsAre("far behind", "a little behind", "player"));
  EXPECT_EQ(backlog.bytes(), 0);
}

TEST(AcceptEncoding, GzipIsSentOnlyToThoseWhoTakeIt) {
  for (const char* takes : {"gzip", "br, gzip, zstd", "gzip;q=0.5, br;q=0", "gzip; q=1"})
    EXPECT_TRUE(takes_gzip({{"accept-encoding", takes}})) << takes;
  for (const char* refuses : {"", "identity", "gzip;q=0", "gzip; q=0.0, br;q=1"})
    EXPECT_FALSE(takes_gzip({{"accept-encoding", refuses}})) << refuses;
}

}  // namespace
}  // namespace bivouac::transport
