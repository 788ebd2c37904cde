#include "server/match/model/packing.hpp"

#include "server/base/secrets.hpp"
#include "tests/rig/client.hpp"
#include "tests/rig/world.hpp"

namespace bivouac::test {
namespace {

std::string repetitive_message() {
  api::Update update;
  for (int count = 0; count < 50; ++count) update.add_awaited("first-nations");
  return update.SerializeAsString();
}

TEST(Packing, ShortensWhatRepeatsAndGivesItBack) {
  const std::string message = repetitive_message();
  EXPECT_LT(packed(message).size(), message.size() / 10);
  EXPECT_EQ(unpacked(packed(message)), message);
  EXPECT_EQ(unpacked(packed("\n" + std::string(1'000'000, 'a'))), "\n" + std::string(1'000'000, 'a'));
}

TEST(Packing, LeavesAloneWhatItCannotShortenAndReadsWhatWasNeverPacked) {
  for (const std::string& message : {std::string(), std::string("\x08\x01"), "\n" + random_bytes(300)}) {
    EXPECT_EQ(packed(message), message);
    EXPECT_EQ(unpacked(message), message);
  }
  EXPECT_EQ(unpacked(repetitive_message()), repetitive_message());
}

TEST(Packing, RefusesWhatIsCutShortOrClaimsAnotherLength) {
  const std::string whole = packed(repetitive_message());
  for (std::size_t size = 1; size < whole.size(); ++size)
    EXPECT_EQ(unpacked(whole.substr(0, size)), std::nullopt) << size;
  for (const std::size_t byte_of_length : {1, 2, 3, 4}) {
    std::string damaged = whole;
    damaged[byte_of_length] ^= 0x40;
    EXPECT_EQ(unpacked(damaged), std::nullopt) << byte_of_length;
  }
}

TEST(Packing, AStepThatCannotBeUnpackedFreezesItsMatch) {
  World world;
  const Table table = world.start("tippecanoe");
  world.sql->execute("UPDATE steps SET step = substr(step, 1, 100) WHERE number = 0", {});
  EXPECT_THAT([&] { Client::player(world, table, 0, 0); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("frozen")));
}

}  // namespace
}  // namespace bivouac::test
