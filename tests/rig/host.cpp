#include "tests/rig/host.hpp"

#include <fmt/format.h>
#include <google/protobuf/util/json_util.h>

namespace bivouac::test {
namespace {

std::string after_comma(const std::string& json) { return json.empty() ? "" : ", " + json; }

}  // namespace

void parse_json(const std::string& json, google::protobuf::Message& message) {
  const auto status = google::protobuf::util::JsonStringToMessage(json, &message);
  if (!status.ok()) throw std::runtime_error(status.ToString() + " in " + json.substr(0, 300));
}

std::string Answer::verdict() const {
  return status == 200 ? "ok" : fmt::format("{} {}", status, from_json<api::Error>(body).code());
}

Answer Host::call(const std::string& method, const std::string& route, const std::string& json,
                  const std::string& token) {
  Headers headers{{"content-type", "application/json"}};
  if (!token.empty()) headers.emplace_back("authorization", "Bearer " + token);
  return http(method, "/api/v1" + route, headers, json);
}

std::string Host::guest(const std::string& name) {
  return post("/guests", fmt::format(R"({{"name": "{}"}})", name)).as<api::Session>().token();
}

Table Host::create(const std::string& scenario, const std::string& settings) {
  const std::string creator = guest("Ann");
  const std::string request = fmt::format(R"({{"scenario": "{}"{}}})", scenario, after_comma(settings));
  return {post("/matches", request, creator).as<api::MatchInfo>(), {creator}};
}

Answer Host::sit(const Table& table, int seat, const std::string& token, const std::string& more) {
  const std::string request =
      fmt::format(R"({{"invite": "{}"{}}})", table.info.seats(seat).invite(), after_comma(more));
  return post(table.route("/seats"), request, token);
}

Table Host::start(const std::string& scenario, const std::string& settings) {
  Table table = create(scenario, settings);
  for (int seat = 0; seat < table.info.seats_size(); ++seat) {
    if (seat > 0) table.tokens.push_back(guest(seat == 1 ? "Bob" : fmt::format("Player {}", seat + 1)));
    std::ignore =
        sit(table, seat, table.tokens[seat], fmt::format(R"("nonce": "nonce {}")", seat)).as<api::MatchInfo>();
  }
  return table;
}

Table Host::start_against(const std::string& scenario, const std::string& level) {
  Table table = create(scenario);
  std::ignore = sit(table, 0, table.tokens[0]).as<api::MatchInfo>();
  std::ignore = sit(table, 1, table.tokens[0], fmt::format(R"("bot": "{}")", level)).as<api::MatchInfo>();
  return table;
}

}  // namespace bivouac::test
