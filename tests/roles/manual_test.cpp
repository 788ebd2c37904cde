// Holds the manual against the server.
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "tests/rig/client.hpp"
#include "tests/rig/world.hpp"
#include "tests/roles/markdown.hpp"
#include "tests/roles/reference.hpp"
#include "tests/support/files.hpp"
#include "tests/support/playthrough.hpp"

namespace bivouac::test {
namespace {

using Json = google::protobuf::Value;

struct ShownFrame {
  bool sent;  // by the client
  std::string json;
};

// The frames in the first block after these words of the API's page. An indented line goes on with the one before.
std::vector<ShownFrame> frames_shown_after(const std::string& words) {
  const std::string page = read_file(project_path("docs/api/README.md"));
  const std::string fence = "```text\n";
  std::istringstream block(page.substr(page.find(fence, page.find(words))).substr(fence.size()));
  std::vector<ShownFrame> frames;
  for (std::string line; std::getline(block, line) && line != "```";) {
    if (line.starts_with(' ')) {
      frames.back().json += line;
    } else if (!line.empty()) {
      frames.push_back({line.starts_with("→"), line.substr(line.find('{'))});
    }
  }
  return frames;
}

// It is the real value, but for fields and items of lists that are left out.
bool abridges(const Json& shown, const Json& real) {
  if (shown.kind_case() != real.kind_case()) return false;
  if (shown.has_struct_value()) {
    const auto& fields = real.struct_value().fields();
    return std::ranges::all_of(shown.struct_value().fields(), [&](const auto& field) {
      return fields.contains(field.first) && abridges(field.second, fields.at(field.first));
    });
  }
  if (!shown.has_list_value()) return shown.SerializeAsString() == real.SerializeAsString();
  const auto& items = shown.list_value().values();
  auto wanted = items.begin();
  for (const Json& item : real.list_value().values()) {
    if (wanted != items.end() && abridges(*wanted, item)) ++wanted;
  }
  return wanted == items.end();
}

std::string next_shown_frame(Pipe& pipe) {
  for (;;) {
    std::string json = pipe.receive().value().bytes;
    const auto frame = from_json<api::ServerFrame>(json);
    if (!frame.has_match() && !frame.has_presence()) return json;
  }
}

void expect_example_is_real(const std::string& scenario) {
  World world({.no_rate_limit = true, .dice_seed = 2});
  const Table table = world.start(scenario);
  Client opponent = Client::player(world, table, 1);
  if (opponent.awaited()) {
    ASSERT_EQ(opponent.submit(opponent.suggest().front()), "accepted");
  }

  const auto frames = frames_shown_after(fmt::format("In `{}`", scenario));
  ASSERT_GT(frames.size(), 10);
  const auto pipe = world.connect({});
  for (auto [sent, json] : frames) {
    if (sent) {
      for (const auto& [word, value] : {std::pair("ID", table.id()), std::pair("TOKEN", table.tokens[0])}) {
        if (json.contains(word)) json.replace(json.find(word), std::string_view(word).size(), value);
      }
      pipe->send(json, true);
    } else {
      const std::string real = next_shown_frame(*pipe);
      ASSERT_TRUE(abridges(from_json<Json>(json), from_json<Json>(real))) << "shown: " << json << "\nreal: " << real;
    }
  }
}

TEST(Manual, TheExampleOnHexesIsReal) { expect_example_is_real("picket-line"); }

TEST(Manual, TheExampleOnTheTabletopIsReal) { expect_example_is_real("the-crossroads"); }

TEST(Manual, AnExampleMayLeaveThingsOutButNotChangeThem) {
  const auto fits = [](const char* shown) {
    return abridges(from_json<Json>(shown), from_json<Json>(R"({"seq": 1, "dice": [2, 4]})"));
  };
  EXPECT_TRUE(fits(R"({"dice": [4]})"));
  EXPECT_FALSE(fits(R"({"dice": [4, 2]})"));
  EXPECT_FALSE(fits(R"({"seq": 2})"));
  EXPECT_FALSE(fits(R"({"turn": 1})"));
}

TEST(Manual, TheReferenceIsUpToDate) { expect_golden("docs/api/reference.md", api_reference()); }

}  // namespace
}  // namespace bivouac::test
