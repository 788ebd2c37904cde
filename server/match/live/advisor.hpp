#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/match/live/match_core.hpp"

namespace bivouac {

// What is worked out from one viewer's view, and changes nothing: offers, previews, fire plans, suggestions and a bot's
// choice. Every call of the rules here is guarded. An answer that is long in coming is for the position in which it was
// asked.
class Advisor {
 public:
  explicit Advisor(MatchCore& match) : match_(match) {}

  void spectators_view(Done<api::View> done);
  void suggest(SeatIndex seat, Done<std::vector<api::Order>> done);
  void offers(SeatIndex seat, std::uint32_t unit, Done<api::Offers> done);
  void preview(SeatIndex seat, api::Order draft, Done<api::Preview> done);
  void fire_plan(SeatIndex seat, std::vector<api::FireChoice> choices, Done<api::FirePlan> done);
  [[nodiscard]] Result<bool> hinders_teammates(SeatIndex seat, const api::Order& order);
  void hint(SeatIndex seat, Done<api::Order> done);
  // A legal order, chosen on the pool.
  void ask_bot(SeatIndex seat, const std::string& level, Done<api::Order> done);

  void position_changed() { last_view_.reset(); }

 private:
  template <typename T>
  using Advice = std::function<Result<T>(const Position&, const api::View&)>;

  template <typename T>
  void advise(Viewer viewer, Advice<T> advice, Done<T> done);
  template <typename T>
  void advise_on_pool(Viewer viewer, Advice<T> advice, Done<T> done);
  const api::View& view_for(Viewer viewer);

  MatchCore& match_;
  Viewer last_viewer_ = Viewer::spectator;
  std::optional<api::View> last_view_;
};

}  // namespace bivouac
