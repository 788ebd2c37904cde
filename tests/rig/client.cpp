#include "tests/rig/client.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/base/frame.hpp"
#include "server/base/secrets.hpp"
#include "server/cli/games/games.hpp"

namespace bivouac::test {
namespace {

const OpenRules& rules_named(const std::string& name) {
  static const Catalog catalog = make_catalog();
  return (*std::ranges::find(catalog.rulesets(), name, &Ruleset::name))->open();
}

api::ClientFrame join_frame(const Table& table, const std::string& token, std::optional<std::uint32_t> after) {
  api::ClientFrame frame;
  frame.mutable_join()->set_match(table.id());
  frame.mutable_join()->set_token(token);
  if (after) frame.mutable_join()->set_after(*after);
  return frame;
}

}  // namespace

Client Client::player(Host& host, const Table& table, int seat, std::optional<std::uint32_t> after, Wording wording) {
  Client client(host, wording);
  client.seat = table.info.seats(seat).seat();
  api::ClientFrame frame = join_frame(table, table.tokens[seat], after);
  frame.mutable_join()->set_seat(client.seat);
  client.join(frame);
  return client;
}

Client Client::spectator(Host& host, const Table& table, const std::string& token, std::optional<std::uint32_t> after) {
  Client client(host);
  client.join(join_frame(table, token, after));
  return client;
}

void Client::join(const api::ClientFrame& frame) {
  send(frame);
  const api::ServerFrame joined = answer();
  if (!joined.has_joined()) throw std::runtime_error(joined.refused().code() + ": " + joined.refused().message());
  joined_at_ = joined.joined().seq();
  if (seq() != joined_at_) throw std::runtime_error("`joined` does not have the last update's seq");
  sync();
}

void Client::send(const std::string& json) { send(from_json<api::ClientFrame>(json)); }

void Client::send(const api::ClientFrame& frame) {
  const bool text = wording_ == Wording::json;
  pipe->send(text ? to_json(frame) : frame.SerializeAsString(), text);
}

bool Client::read() {
  const auto message = pipe->receive();
  if (!message) return false;
  if (message->text != (wording_ == Wording::json)) throw std::runtime_error("a frame of the other kind");
  bytes += message->bytes;
  api::ServerFrame& frame = frames.emplace_back();
  if (message->text) parse_json(message->bytes, frame);
  if (!message->text && !frame.ParseFromString(message->bytes)) throw std::runtime_error("a frame that cannot be read");
  if (frame.has_update()) follow(frame.update());
  if (frame.has_match()) match = frame.match();
  if (frame.has_presence()) presence = frame.presence();
  if (frame.has_lobby()) lobby = frame.lobby();
  if (frame.has_refused()) refusal_ = frame.refused();
  chat.insert(chat.end(), frame.chat().lines().begin(), frame.chat().lines().end());
  return true;
}

void Client::follow(const api::Update& update) {
  if (seq() != 0 && update.seq() != seq() + 1)
    throw std::runtime_error(fmt::format("update {} after {}", update.seq(), seq()));
  updates.push_back(update);
  if (update.has_view()) view = update.view();
  if (update.has_changes() && view.game_case() != api::View::GAME_NOT_SET) {
    rules_named(match.scenario().rules()).apply_changes(view, update.changes());
  }
}

void Client::read_until(const std::function<bool()>& holds) {
  while (!holds()) {
    if (!read()) throw std::runtime_error("the socket was closed: " + pipe->farewell());
  }
}

api::ServerFrame Client::answer() {
  read_until([this, from = frames.size()] {
    if (frames.size() == from) return false;
    const api::ServerFrame& last = frames.back();
    return !(last.has_update() || last.has_match() || last.has_presence() || last.has_chat() || last.has_lobby());
  });
  return frames.back();
}

api::ServerFrame Client::ask(const std::string& json) {
  send(json);
  return answer();
}

// The pong is forgotten, so that a test can count what else came.
Client& Client::sync() {
  api::ClientFrame ping;
  ping.mutable_ping();
  send(ping);
  while (!answer().has_pong()) continue;
  bytes.resize(bytes.size() -
               (wording_ == Wording::json ? to_json(frames.back()).size() : frames.back().ByteSizeLong()));
  frames.pop_back();
  return *this;
}

std::string Client::read_to_close() {
  while (read()) continue;
  return pipe->farewell();
}

std::vector<api::Order> Client::suggest() {
  api::ClientFrame frame;
  frame.mutable_suggest();
  send(frame);
  const api::ServerFrame given = answer();
  if (!given.has_suggestions()) throw std::runtime_error(given.ShortDebugString());
  return {given.suggestions().orders().begin(), given.suggestions().orders().end()};
}

std::string Client::submit(const api::Order& order, const std::string& request_id, std::optional<std::uint32_t> seen) {
  api::ClientFrame frame;
  auto& submitted = *frame.mutable_submit();
  submitted.set_request_id(request_id.empty() ? random_token() : request_id);
  submitted.set_seq(seen.value_or(seq()));
  *submitted.mutable_order() = order;
  send(frame);
  const api::ServerFrame given = answer();
  const std::string& answered = given.has_accepted() ? given.accepted().request_id() : given.refused().request_id();
  if (answered != submitted.request_id())
    throw std::runtime_error("another request's answer: " + given.ShortDebugString());
  return given.has_accepted() ? "accepted" : given.refused().code();
}

bool Client::awaited() const {
  return !updates.empty() && std::ranges::count(updates.back().awaited_seats(), seat) > 0;
}

api::Order step_back(const api::View& view, int unit) {
  const auto& mover = view.tabletop().units(unit);
  api::Order order;
  auto& leg = *order.mutable_tabletop()->mutable_move()->add_legs();
  leg.set_id(mover.id());
  leg.set_x(mover.footprint().x() - 100);
  leg.set_y(mover.footprint().y());
  leg.set_facing(mover.footprint().facing());
  return order;
}

std::vector<Client> seat_all(Host& host, const Table& table, Wording wording) {
  std::vector<Client> players;
  players.reserve(table.tokens.size());
  for (int seat = 0; seat < std::ssize(table.tokens); ++seat)
    players.push_back(Client::player(host, table, seat, {}, wording));
  for (Client& player : players) player.sync();
  return players;
}

Client* whose_turn(std::vector<Client>& players) {
  for (Client& player : players) player.sync();
  // With one player, the other seat is a bot's or another program's.
  if (players.size() == 1) players[0].read_until([&] { return players[0].awaited() || players[0].ended(); });
  const auto found = std::ranges::find_if(players, &Client::awaited);
  if (found == players.end() && !players[0].ended()) throw std::runtime_error("nobody is awaited");
  return found == players.end() ? nullptr : &*found;
}

int play_on(std::vector<Client>& players, int most, std::uint64_t seed) {
  SeededDice pick(seed);
  int given = 0;
  for (Client* player = whose_turn(players); player != nullptr && given < most; player = whose_turn(players), ++given) {
    const auto orders = player->suggest();
    if (orders.empty()) throw std::runtime_error("an awaited seat has no suggestion");
    if (player->submit(orders[pick.below(orders.size())]) != "accepted") {
      throw std::runtime_error("a suggestion was refused: " + player->refusal().ShortDebugString());
    }
  }
  return given;
}

}  // namespace bivouac::test
