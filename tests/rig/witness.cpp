#include "tests/rig/witness.hpp"

#include "server/cli/games/games.hpp"
#include "server/match/reports/record.hpp"

namespace bivouac::test {

void Witness::connect(Host& host) {
  client.reset();
  frames_seen = 0;
  client = seat ? Client::player(host, *table, *seat, last_seq()) : Client::spectator(host, *table, "", last_seq());
}

void Witness::take_note() {
  for (const auto& frames = client->frames; frames_seen < frames.size(); ++frames_seen) {
    const api::ServerFrame& frame = frames[frames_seen];
    if (frame.has_accepted()) accepted.insert(frame.accepted().request_id());
    if (!frame.has_update()) continue;
    ASSERT_EQ(frame.update().seq(), last_seq() + 1) << viewer();
    latest = frame.update();
    told[latest.seq()] = latest.SerializeAsString();
  }
}

const api::ClientFrame& Witness::write_order(const api::Order& order) {
  auto& submit = *sent.emplace_back().mutable_submit();
  submit.set_request_id(std::to_string(sent.size()));
  submit.set_seq(last_seq());
  *submit.mutable_order() = order;
  return sent.back();
}

void Witness::check_against(const api::Record& record) const {
  std::map<std::uint32_t, std::string> recorded;
  std::set<std::string> requests;
  for (const auto& step : record.steps()) {
    if (step.seat() == viewer()) {
      EXPECT_TRUE(requests.insert(step.request_id()).second) << "acted twice";
    }
    for (const auto& each : step.told()) {
      if (each.viewer() == viewer()) recorded[each.update().seq()] = each.update().SerializeAsString();
    }
  }
  EXPECT_TRUE(told == recorded) << viewer() << " was told other than what was recorded";
  EXPECT_THAT(accepted, testing::IsSubsetOf(requests));
}

api::Record verified_record(Host& host, const Table& table) {
  static Catalog catalog = make_catalog();
  const auto answer = host.http("GET", "/api/v1" + table.route("/record"), {{"Accept", "application/x-protobuf"}}, "");
  api::Record record;
  if (answer.status != 200 || !record.ParseFromString(answer.body)) throw std::runtime_error(answer.body);
  const auto verdict = verify_record(record, catalog);
  EXPECT_TRUE(verdict) << verdict.error();
  return record;
}

}  // namespace bivouac::test
