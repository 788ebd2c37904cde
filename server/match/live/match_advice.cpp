// What a match works out from one seat's view: offers, previews, suggestions, hints and bots' orders.
#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/base/secrets.hpp"
#include "server/match/live/match.hpp"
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

// Of the seats of this one's side that the game waits for, the next that a bot holds.
std::optional<SeatIndex> next_awaited_bot(const Position& position, SeatIndex seat) {
  for (const SeatIndex other : seats_of(*position.header, position.side(seat))) {
    if (other > seat && position.awaits(other) && !position.header->seats(other).bot().empty()) return other;
  }
  return std::nullopt;
}

}  // namespace

// Dragging a unit asks about one view many times over.
const api::View& Match::view_for(SeatIndex seat) {
  const Viewer viewer = position_.viewer(seat);
  if (!last_view_ || last_view_->first != viewer) last_view_.emplace(viewer, position_.view(viewer));
  return last_view_->second;
}

Result<api::View> Match::spectators_view() {
  return guarded([&]() -> Result<api::View> { return position_.view(Viewer::spectator); });
}

Result<std::vector<api::Order>> Match::suggest(SeatIndex seat) {
  if (!position_.awaits(seat)) return {};
  return guarded([&]() -> Result<std::vector<api::Order>> {
    return position_.open_rules().suggest(view_for(seat), position_.seat(seat));
  });
}

Result<api::Offers> Match::offers(SeatIndex seat, std::uint32_t unit) {
  if (const auto open = in_play(position_); !open) return failure(open);
  return guarded([&] { return as_result(position_.open_rules().offers(view_for(seat), position_.seat(seat), unit)); });
}

Result<api::Preview> Match::preview(SeatIndex seat, const api::Order& draft) {
  if (const auto open = in_play(position_); !open) return failure(open);
  return guarded([&] { return as_result(preview_order(position_, seat, view_for(seat), draft)); });
}

void Match::hint(SeatIndex seat, Done<api::Order> done) {
  const auto human_enemy = [&](const saved::Seat& other) {
    return other.side() != position_.header->seats(seat).side() && other.bot().empty();
  };
  if (std::ranges::any_of(position_.header->seats(), human_enemy)) {
    return done(problem(Code::forbidden, "Hints are given only in games against a bot."));
  }
  if (!position_.awaits(seat)) return done(problem(Code::conflict, "There is no hint while it is not your move."));
  think(seat, hint_level, std::move(done));
}

void Match::think(SeatIndex seat, const std::string& level, Done<api::Order> done) {
  const auto bot = context_.catalog.bot(*position_.battle->rules, level);
  if (!bot) return done(failure(bot));
  // With fixed dice a bot's whims are fixed too, so that a test plays the same game each time.
  const std::uint64_t seed =
      position_.header->fixed_dice() ? position_.seq(position_.viewer(seat)) : fingerprint(random_bytes(8));
  auto chosen = std::make_shared<std::expected<api::Order, std::string>>();
  const auto work = [chosen, bot = *bot, position = position_, seat, seed] {
    try {
      const api::View view = position.view(position.viewer(seat));
      *chosen = legal_choice(*bot, position.open_rules(), view, position.seat(seat), SeededDice(seed));
    } catch (const std::exception& error) {
      *chosen = std::unexpected(error.what());
    }
  };
  context_.loop.offload(work, [self = shared_from_this(), chosen, done = std::move(done)] {
    done(*chosen ? Result<api::Order>(std::move(**chosen)) : self->freeze(chosen->error()));
  });
}

void Match::attend_to_bots() {
  for (SeatIndex seat = 0; seat < position_.header->seats_size() && !bot_at_work_; ++seat) {
    if (!position_.awaits(seat) || position_.header->seats(seat).bot().empty()) continue;
    bot_at_work_ = true;
    const Millis pause = attendance() != Attendance() && last_step_was_seen_ ? context_.bot_pace : Millis{};
    bot_timer_ = context_.loop.after(pause, [this, seat] { play_bot(seat); });
  }
}

void Match::play_bot(SeatIndex seat) {
  const auto carry_on = [this, self = shared_from_this()](const Result<>& result) {
    const auto again = [this] {
      bot_at_work_ = false;
      attend();
    };
    if (result || result.error().code == Code::stale) return again();
    bot_timer_ = context_.loop.after(retry_pause, again);
  };
  const std::string& level = position_.header->seats(seat).bot();
  if (!position_.awaits(seat) || level.empty()) return carry_on({});
  const std::uint32_t seen = position_.seq(position_.viewer(seat));
  think(seat, level, [this, seat, seen, carry_on](Result<api::Order> chosen) {
    if (!chosen) return carry_on(failure(chosen));
    // A bot holds back an order that would cut its teammates short. The next change to the match wakes it.
    if (position_.has_teams() &&
        position_.open_rules().teams().hinders_teammates(view_for(seat), position_.seat(seat), *chosen)) {
      if (const auto next = next_awaited_bot(position_, seat)) return play_bot(*next);
      bot_at_work_ = !awaits_person(position_, position_.side(seat));
      if (!bot_at_work_) return;
    }
    const auto give = [this, seat, seen, order = *std::move(chosen)](const Position& position) -> Change {
      // While it thought, a substitute may have taken its seat, or a teammate the ground that it wanted.
      if (position.header->seats(seat).bot().empty()) return std::nullopt;
      auto given = give_order(position, seat, order, "", seen, context_.loop.now());
      if (!given && position.seq(position.viewer(seat)) != seen) return std::nullopt;
      return given;
    };
    change(give, carry_on);
  });
}

}  // namespace bivouac
