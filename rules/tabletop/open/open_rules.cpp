#include "rules/tabletop/open/open_rules.hpp"

#include <algorithm>

#include "rules/tabletop/open/advice/advice.hpp"
#include "rules/tabletop/open/advice/field_of_view.hpp"
#include "rules/tabletop/open/advice/fire_plan.hpp"
#include "rules/tabletop/open/commands.hpp"
#include "rules/tabletop/open/lean.hpp"
#include "rules/tabletop/open/wire.hpp"

namespace bivouac::tabletop {
namespace {

// A seat is not warned of what its teammates have left undone.
Board without_teammates_loose_ends(Board board, Seat seat) {
  for (Unit& unit : board.units) {
    if (seat.commands(unit.id)) continue;
    unit.orders.can_act = false;
    unit.orders.began.reset();
  }
  return board;
}

// The previewed order is sent as it is, so it must place only the seat's own pieces.
void fit_set_up_to_draft(const pb::SetUp& draft, Seat seat, pb::SetUp& complete) {
  auto& placements = *complete.mutable_placements();
  const auto withheld = [&](const pb::Placement& placement) { return !seat.commands(placement.id()); };
  placements.erase(std::remove_if(placements.begin(), placements.end(), withheld), placements.end());
  complete.set_provisional(draft.provisional());
}

class TabletopOpenRules final : public OpenRules {
 public:
  [[nodiscard]] Ruled<api::Offers> offers(const api::View& view, Seat seat, std::uint32_t unit) const override {
    const Ruled<> own = check_piece_commanded(view.tabletop().scenario(), seat, unit);
    if (!own) return std::unexpected(own.error());
    api::Offers offers;
    const Ruled<> written = write_offers(read_board(view.tabletop()), seat.side, unit, *offers.mutable_tabletop());
    if (!written) return std::unexpected(written.error());
    return offers;
  }

  [[nodiscard]] Ruled<api::Preview> preview(const api::View& view, Seat seat, const api::Order& draft) const override {
    if (const auto own = team_rules().check_command(view, seat, draft); !own) return std::unexpected(own.error());
    Board board = read_board(view.tabletop());
    if (draft.has_end_phase()) board = without_teammates_loose_ends(std::move(board), seat);
    api::Preview preview;
    const Ruled<> written = write_preview(board, seat.side, draft, *preview.mutable_tabletop());
    if (!written) return std::unexpected(written.error());
    if (draft.tabletop().has_set_up()) {
      fit_set_up_to_draft(draft.tabletop().set_up(), seat,
                          *preview.mutable_tabletop()->mutable_order()->mutable_set_up());
    }
    return preview;
  }

  [[nodiscard]] api::FirePlan fire_plan(const api::View& view, Seat seat, FireChoices choices) const override {
    return fire_plan_for(read_board(view.tabletop()), seat, choices);
  }

  [[nodiscard]] std::vector<api::Order> suggest(const api::View& view, Seat seat) const override {
    return suggestions(read_board(view.tabletop()), seat);
  }

  [[nodiscard]] Ruled<api::SightAnswer> sight(const api::View& view, const api::SightRequest& request) const override {
    auto fields = fields_of_view(Table(view.tabletop().scenario()), request.tabletop());
    if (!fields) return std::unexpected(fields.error());
    api::SightAnswer answer;
    *answer.mutable_tabletop() = *std::move(fields);
    return answer;
  }

  void apply_changes(api::View& view, const api::Changes& changes) const override {
    if (changes.has_prompt()) view.set_prompt(changes.prompt());
    tabletop::apply_changes(*view.mutable_tabletop(), changes.tabletop());
  }

  [[nodiscard]] std::string lean(std::string_view encoded_update) const override { return lean_update(encoded_update); }

  [[nodiscard]] const TeamRules& teams() const override { return team_rules(); }
};

}  // namespace

const OpenRules& open_rules() {
  static const TabletopOpenRules rules;
  return rules;
}

}  // namespace bivouac::tabletop
