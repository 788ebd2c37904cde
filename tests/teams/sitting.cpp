#include "tests/teams/sitting.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/match/reports/record.hpp"

namespace bivouac::test {

std::string teams_of(const std::string& scenario, int first, int second) {
  return fmt::format(R"("teams": [{{"side": "{}", "players": {}}}, {{"side": "american", "players": {}}}])",
                     scenario == "tippecanoe" ? "first-nations" : "british", first, second);
}

Sitting::Sitting(World& host, const std::string& scenario, const std::string& more)
    : world(host),
      table(host.start(scenario, teams_of(scenario, 2, 2) + (more.empty() ? "" : ", ") + more)),
      players(seat_all(host, table)) {}

std::vector<std::string> Sitting::awaited(int seat) {
  const auto& seats = players[seat].sync().updates.back().awaited_seats();
  return {seats.begin(), seats.end()};
}

std::string Sitting::order(int seat, const api::Order& given) {
  const std::string answer = players[seat].sync().submit(given);
  return answer == "illegal" ? players[seat].refusal().rule() : answer;
}

void Sitting::skip_to(int seat, int phase) {
  const auto there = [&] {
    const api::View& view = players[seat].sync().view;
    const int now = view.has_hex() ? int{view.hex().turn().phase()} : int{view.tabletop().situation().phase()};
    return now == phase && !awaited(seat).empty();
  };
  while (!there()) {
    const int captain = awaited(first_captain).empty() ? second_captain : first_captain;
    if (order(captain, end_for_all) != "accepted") throw std::runtime_error(players[captain].refusal().message());
  }
}

api::Order Sitting::some_move(int seat) {
  for (const api::Order& suggested : players[seat].sync().suggest()) {
    if (suggested.hex().has_move() || suggested.tabletop().has_move()) return suggested;
  }
  throw std::runtime_error("no move is suggested");
}

int Sitting::owner_of(int side, std::uint32_t piece) const {
  for (int seat = 0; seat < table.info.seats_size(); ++seat) {
    if (std::ranges::count(table.info.seats(seat).units(), piece) > 0) return seat;
  }
  return side;
}

Answer Sitting::substitute(const std::string& token, int seat, const std::string& more) {
  const std::string body =
      fmt::format(R"({{"seat": "{}"{}{}}})", table.info.seats(seat).seat(), more.empty() ? "" : ", ", more);
  return world.post(table.route("/substitutions"), body, token);
}

std::string Sitting::invite(int by, int seat) {
  return substitute(table.tokens[by], seat).as<api::MatchInfo>().seats(seat).invite();
}

Answer Sitting::take(const std::string& invite, const std::string& token) {
  return world.post(table.route("/seats"), fmt::format(R"({{"invite": "{}", "nonce": "another"}})", invite), token);
}

std::vector<std::uint32_t> pieces_in(const api::Order& order) {
  const auto& hex = order.hex();
  const auto& table = order.tabletop();
  std::vector<std::uint32_t> pieces{hex.move().unit(),         hex.fire().unit(),
                                    hex.charge().unit(),       table.fire().unit(),
                                    table.charge().unit(),     table.change_formation().unit(),
                                    table.about_face().unit(), table.standing_orders().unit()};
  for (const auto& leg : table.move().legs()) pieces.push_back(leg.id());
  for (const auto& placement : table.set_up().placements()) pieces.push_back(placement.id());
  std::erase(pieces, 0U);
  return pieces;
}

std::string fault_in_record(World& world, const Table& table) {
  const auto verdict = verify_record(world.get(table.route("/record")).as<api::Record>(), world.catalog);
  if (!verdict) return verdict.error();
  return verdict->contains("play out as recorded") ? "" : *verdict;
}

}  // namespace bivouac::test
