#include "rules/tabletop/open/open_rules.hpp"

#include "rules/tabletop/open/advice.hpp"
#include "rules/tabletop/open/wire.hpp"

namespace bivouac::tabletop {
namespace {

class TabletopOpenRules final : public OpenRules {
 public:
  [[nodiscard]] Ruled<api::Offers> offers(const api::View& view, Seat seat, std::uint32_t unit) const override {
    api::Offers offers;
    const Ruled<> written = write_offers(read_board(view.tabletop()), seat.side, unit, *offers.mutable_tabletop());
    if (!written) return std::unexpected(written.error());
    return offers;
  }

  [[nodiscard]] Ruled<api::Preview> preview(const api::View& view, Seat seat, const api::Order& draft) const override {
    api::Preview preview;
    const Ruled<> written = write_preview(read_board(view.tabletop()), seat.side, draft, *preview.mutable_tabletop());
    if (!written) return std::unexpected(written.error());
    return preview;
  }

  [[nodiscard]] std::vector<api::Order> suggest(const api::View& view, Seat seat) const override {
    return suggestions(read_board(view.tabletop()), seat.side);
  }

  void apply_changes(api::View& view, const api::Changes& changes) const override {
    if (changes.has_prompt()) view.set_prompt(changes.prompt());
    tabletop::apply_changes(*view.mutable_tabletop(), changes.tabletop());
  }
};

}  // namespace

const OpenRules& open_rules() {
  static const TabletopOpenRules rules;
  return rules;
}

}  // namespace bivouac::tabletop
