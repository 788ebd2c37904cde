#include "rules/hex/open/setup.hpp"

#include "rules/core/refusal.hpp"

namespace bivouac::hex {

// A bot may be handed its view by another server, so every index in it is checked.
Setup::Setup(const v1::View& view)
    : view_(&view), map_(&view.map()), terms_(&view.terms()), columns_(map_->columns()), rows_(map_->rows()) {
  const auto within = [](int value, int least, int most) { return value >= least && value <= most; };
  ensure(within(columns_, 1, max_map_side) && within(rows_, 1, max_map_side) && map_->cells_size() == cell_count(),
         "a view has a terrain for each hex");
  ensure(std::ranges::all_of(map_->cells(), [&](int cell) { return within(cell, 0, map_->terrains_size() - 1); }),
         "a view's hexes name its terrains");
  ensure(view.armies_size() == 2 && !terms_->phases().empty(), "a view has two armies and its terms");

  roster_.reserve(view.units().size());
  for (const Side side : both_sides) units_[side].reserve(view.units().size());
  for (const v1::Unit& unit : view.units()) {
    ensure(unit.id() == roster_.size() + 1 && within(unit.side(), 0, 1) &&
               within(unit.card(), 0, view.cards_size() - 1) &&
               unit.commander() <= static_cast<UnitId>(view.units_size()),
           "a view's units are in order, each with a side and a card");
    const v1::Card& card = view.cards(unit.card());
    ensure(within(card.move(), 1, max_move) && within(card.range(), 1, max_range), "a card's reach is in bounds");
    const auto side = static_cast<Side>(unit.side());
    roster_.push_back({&unit, &card, side});
    units_[side].push_back(unit.id());
    if (unit.general()) generals_[side].push_back(unit.id());
  }
}

}  // namespace bivouac::hex
