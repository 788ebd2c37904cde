#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/match/live/match_core.hpp"

namespace bivouac {

// What is worked out from one viewer's view, and changes nothing: offers, previews, suggestions and a bot's choice.
// Every call of the rules here is guarded.
class Advisor {
 public:
  explicit Advisor(MatchCore& match) : match_(match) {}

  [[nodiscard]] Result<api::View> spectators_view();
  [[nodiscard]] Result<std::vector<api::Order>> suggest(SeatIndex seat);
  [[nodiscard]] Result<api::Offers> offers(SeatIndex seat, std::uint32_t unit);
  [[nodiscard]] Result<api::Preview> preview(SeatIndex seat, const api::Order& draft);
  [[nodiscard]] Result<bool> hinders_teammates(SeatIndex seat, const api::Order& order);
  void hint(SeatIndex seat, Done<api::Order> done);
  // A legal order, chosen on the pool.
  void ask_bot(SeatIndex seat, const std::string& level, Done<api::Order> done);

  void position_changed() { last_view_.reset(); }

 private:
  const api::View& view_for(SeatIndex seat);

  MatchCore& match_;
  std::optional<std::pair<Viewer, api::View>> last_view_;
};

}  // namespace bivouac
