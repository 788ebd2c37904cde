#include "server/match/live/advisor.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/base/completion.hpp"
#include "server/match/model/play.hpp"
#include "server/match/model/teamwork.hpp"

namespace bivouac {
namespace {

constexpr const char* hint_level = "regular";

template <typename T>
Result<T> as_result(Ruled<T> ruled) {
  if (!ruled) return illegal(ruled.error());
  return *std::move(ruled);
}

// A fault in a bot must not stall the match, so a suggestion stands in for an order that would be refused.
api::Order legal_choice(const Bot& bot, const OpenRules& rules, const api::View& view, Seat seat, SeededDice whim) {
  try {
    api::Order order = bot.choose(view, seat, whim);
    const auto allowed = rules.preview(view, seat, order);
    if (allowed) return order;
    spdlog::warn("a bot chose an order that {} forbids", allowed.error().rule);
  } catch (const std::exception& error) {
    spdlog::warn("a bot failed: {}", error.what());
  }
  const auto orders = rules.suggest(view, seat);
  ensure(!orders.empty(), "an awaited seat has a suggestion");
  return orders[whim.below(orders.size())];
}

}  // namespace

// Dragging a unit asks about one view many times over.
const api::View& Advisor::view_for(SeatIndex seat) {
  const Viewer viewer = match_.position.viewer(seat);
  if (!last_view_ || last_view_->first != viewer) last_view_.emplace(viewer, match_.position.view(viewer));
  return last_view_->second;
}

Result<api::View> Advisor::spectators_view() {
  return match_.faults.run([&]() -> Result<api::View> { return match_.position.view(Viewer::spectator); });
}

Result<std::vector<api::Order>> Advisor::suggest(SeatIndex seat) {
  const Position& position = match_.position;
  if (!position.awaits(seat)) return {};
  return match_.faults.run([&]() -> Result<std::vector<api::Order>> {
    return position.open_rules().suggest(view_for(seat), position.seat(seat));
  });
}

Result<api::Offers> Advisor::offers(SeatIndex seat, std::uint32_t unit) {
  const Position& position = match_.position;
  if (const auto open = in_play(position); !open) return failure(open);
  return match_.faults.run(
      [&] { return as_result(position.open_rules().offers(view_for(seat), position.seat(seat), unit)); });
}

Result<api::Preview> Advisor::preview(SeatIndex seat, const api::Order& draft) {
  if (const auto open = in_play(match_.position); !open) return failure(open);
  return match_.faults.run([&] { return as_result(preview_order(match_.position, seat, view_for(seat), draft)); });
}

Result<bool> Advisor::hinders_teammates(SeatIndex seat, const api::Order& order) {
  const Position& position = match_.position;
  if (!position.has_teams()) return false;
  return match_.faults.run([&]() -> Result<bool> {
    return position.open_rules().teams().hinders_teammates(view_for(seat), position.seat(seat), order);
  });
}

void Advisor::hint(SeatIndex seat, Done<api::Order> done) {
  const Position& position = match_.position;
  const auto human_enemy = [&](const saved::Seat& other) {
    return other.side() != position.header->seats(seat).side() && other.bot().empty();
  };
  if (std::ranges::any_of(position.header->seats(), human_enemy)) {
    return done(problem(Code::forbidden, "Hints are given only in games against a bot."));
  }
  if (!position.awaits(seat)) return done(problem(Code::conflict, "There is no hint while it is not your move."));
  ask_bot(seat, hint_level, std::move(done));
}

void Advisor::ask_bot(SeatIndex seat, const std::string& level, Done<api::Order> done) {
  const Position& position = match_.position;
  const auto bot = match_.context.catalog.bot(*position.battle->rules, level);
  if (!bot) return done(failure(bot));
  // With fixed dice a bot's whims are fixed too, so that a test plays the same game each time.
  const std::uint64_t seed =
      position.header->fixed_dice() ? position.seq(position.viewer(seat)) : fingerprint(random_bytes(8));
  const auto choose = [bot = *bot, position, seat, seed] {
    const api::View view = position.view(position.viewer(seat));
    return legal_choice(*bot, position.open_rules(), view, position.seat(seat), SeededDice(seed));
  };
  run_on_pool<api::Order>(
      match_.context.loop, choose,
      [this, alive = match_.owner.lock(), done = std::move(done)](Result<api::Order> chosen) {
        done(chosen ? std::move(chosen) : match_.faults.freeze("the rules threw while a bot chose an order"));
      });
}

}  // namespace bivouac
