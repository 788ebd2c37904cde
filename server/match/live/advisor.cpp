#include "server/match/live/advisor.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <set>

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

Result<> check_fire_choices(const std::vector<api::FireChoice>& choices) {
  if (choices.size() > piece_id_limit) {
    return problem(Code::too_large, fmt::format("A fire plan takes at most {} choices.", piece_id_limit));
  }
  std::set<std::uint32_t> units;
  for (const api::FireChoice& choice : choices) {
    if (units.insert(choice.unit()).second) continue;
    return problem(Code::bad_request, fmt::format("There are two choices for unit {}.", choice.unit()));
  }
  return {};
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
const api::View& Advisor::view_for(Viewer viewer) {
  if (!last_view_ || last_viewer_ != viewer) last_view_ = match_.position.view(viewer);
  last_viewer_ = viewer;
  return *last_view_;
}

template <typename T>
void Advisor::advise(Viewer viewer, Advice<T> advice, Done<T> done) {
  auto quick = match_.faults.run([&]() -> Result<std::optional<Result<T>>> {
    return within_effort(max_effort_on_loop, [&] { return advice(match_.position, view_for(viewer)); });
  });
  if (!quick) return done(failure(quick));
  *quick ? done(**std::move(quick)) : advise_on_pool(viewer, std::move(advice), std::move(done));
}

template <typename T>
void Advisor::advise_on_pool(Viewer viewer, Advice<T> advice, Done<T> done) {
  match_.pool.run<Result<T>>(
      PoolShare::Turn::last,
      [position = match_.position, viewer, advice = std::move(advice)] {
        return advice(position, position.view(viewer));
      },
      [this, done = std::move(done)](std::future<Result<T>> result) {
        done(match_.faults.run([&] { return result.get(); }));
      });
}

void Advisor::spectators_view(Done<api::View> done) {
  advise<api::View>(Viewer::spectator, [](const Position&, const api::View& view) { return view; }, std::move(done));
}

void Advisor::suggest(SeatIndex seat, Done<std::vector<api::Order>> done) {
  if (!match_.position.awaits(seat)) return done({});
  const auto advice = [seat](const Position& position, const api::View& view) {
    return position.open_rules().suggest(view, position.seat(seat));
  };
  advise<std::vector<api::Order>>(match_.position.viewer(seat), advice, std::move(done));
}

void Advisor::offers(SeatIndex seat, std::uint32_t unit, Done<api::Offers> done) {
  if (const auto open = in_play(match_.position); !open) return done(failure(open));
  const auto advice = [seat, unit](const Position& position, const api::View& view) {
    return as_result(position.open_rules().offers(view, position.seat(seat), unit));
  };
  advise<api::Offers>(match_.position.viewer(seat), advice, std::move(done));
}

void Advisor::preview(SeatIndex seat, api::Order draft, Done<api::Preview> done) {
  if (const auto open = in_play(match_.position); !open) return done(failure(open));
  auto advice = [seat, draft = std::move(draft)](const Position& position, const api::View& view) {
    return as_result(preview_order(position, seat, view, draft));
  };
  advise<api::Preview>(match_.position.viewer(seat), std::move(advice), std::move(done));
}

void Advisor::fire_plan(SeatIndex seat, std::vector<api::FireChoice> choices, Done<api::FirePlan> done) {
  if (const auto sound = check_fire_choices(choices); !sound) return done(failure(sound));
  if (const auto open = in_play(match_.position); !open) return done(failure(open));
  auto advice = [seat, choices = std::move(choices)](const Position& position, const api::View& view) {
    return position.open_rules().fire_plan(view, position.seat(seat), choices);
  };
  advise<api::FirePlan>(match_.position.viewer(seat), std::move(advice), std::move(done));
}

Result<bool> Advisor::hinders_teammates(SeatIndex seat, const api::Order& order) {
  const Position& position = match_.position;
  if (!position.has_teams()) return false;
  return match_.faults.run([&]() -> Result<bool> {
    return position.open_rules().teams().hinders_teammates(view_for(position.viewer(seat)), position.seat(seat), order);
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
  const auto choose = [bot = *bot, seat, seed](const Position& asked_in, const api::View& view) {
    return legal_choice(*bot, asked_in.open_rules(), view, asked_in.seat(seat), SeededDice(seed));
  };
  advise_on_pool<api::Order>(position.viewer(seat), choose, std::move(done));
}

}  // namespace bivouac
