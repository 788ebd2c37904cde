#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bivouac/v1/game.pb.h"
#include "rules/core/refusal.hpp"
#include "rules/core/team_rules.hpp"
#include "rules/core/viewer.hpp"

namespace bivouac {

// What anyone can work out from the rulebook and their own view. It never sees the state, so it cannot leak it.
// All its advice keeps within the seat's command.
class OpenRules {
 public:
  virtual ~OpenRules() = default;

  [[nodiscard]] virtual Ruled<api::Offers> offers(const api::View& view, Seat seat, std::uint32_t unit) const = 0;

  // Refuses exactly the orders that TeamRules::check_command or State::apply refuses, in the same words. A rule set
  // may also answer a draft that only asks for a plan, which `apply` refuses.
  [[nodiscard]] virtual Ruled<api::Preview> preview(const api::View& view, Seat seat,
                                                    const api::Order& draft) const = 0;

  // A target for each unit that can fire, keeping the choices that are legal. With no such unit, the plan is empty.
  [[nodiscard]] virtual api::FirePlan fire_plan(const api::View& /*view*/, Seat /*seat*/,
                                                std::span<const api::FireChoice> /*choices*/) const {
    return {};
  }

  // Complete legal orders, never undo or resign: at least one for an awaited seat, and none for another.
  [[nodiscard]] virtual std::vector<api::Order> suggest(const api::View& view, Seat seat) const = 0;

  // What ground can be seen from some places. Of the view it reads only the map, so any viewer's gives the same answer.
  [[nodiscard]] virtual Ruled<api::SightAnswer> sight(const api::View& /*view*/,
                                                      const api::SightRequest& /*request*/) const {
    return std::unexpected(Refusal{"", "Nothing blocks sight under these rules."});
  }

  // Brings a view up to date, its prompt included.
  virtual void apply_changes(api::View& view, const api::Changes& changes) const = 0;

  // An encoded Update, less what a client that knows this rule set can put back. It reads nothing else, so it serves
  // for any stored update and can leak nothing.
  [[nodiscard]] virtual std::string lean(std::string_view encoded_update) const { return std::string(encoded_update); }

  [[nodiscard]] virtual const TeamRules& teams() const = 0;
};

}  // namespace bivouac
