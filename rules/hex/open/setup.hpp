#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bivouac/hex/v1/hex.pb.h"
#include "rules/core/viewer.hpp"
#include "rules/hex/open/geometry.hpp"

namespace bivouac::hex {

using UnitId = std::uint32_t;

inline constexpr UnitId no_unit = 0;
inline constexpr int max_map_side = 50;
inline constexpr int max_move = 8;
inline constexpr int max_range = 8;

// What never changes in a match: the map, the cards, the roster and the terms. It reads them from a view, which must
// outlive it.
class Setup {
 public:
  explicit Setup(const v1::View& view);

  [[nodiscard]] const v1::View& view() const { return *view_; }
  [[nodiscard]] const v1::Terms& terms() const { return *terms_; }
  [[nodiscard]] const v1::Army& army(Side side) const { return view_->armies(index_of(side)); }

  [[nodiscard]] std::size_t unit_count() const { return roster_.size(); }
  [[nodiscard]] bool has_unit(UnitId id) const { return id != no_unit && id <= roster_.size(); }
  [[nodiscard]] const v1::Unit& unit(UnitId id) const { return *roster_[id - 1].unit; }
  [[nodiscard]] const v1::Card& card(UnitId id) const { return *roster_[id - 1].card; }
  [[nodiscard]] Side side(UnitId id) const { return roster_[id - 1].side; }
  [[nodiscard]] std::span<const UnitId> units(Side side) const { return units_[side]; }
  [[nodiscard]] std::span<const UnitId> generals(Side side) const { return generals_[side]; }

  [[nodiscard]] bool is_infantry(UnitId id) const { return card(id).arm() == v1::ARM_INFANTRY; }
  [[nodiscard]] bool is_commander(UnitId id) const { return card(id).arm() == v1::ARM_COMMANDER; }

  [[nodiscard]] int cell_count() const { return columns_ * rows_; }
  [[nodiscard]] int cell(Hex hex) const { return (hex.row() * columns_) + hex.column(); }
  [[nodiscard]] Hex hex_of(int cell) const { return Hex::at(cell % columns_, cell / columns_); }
  [[nodiscard]] bool on_map(Hex hex) const {
    return hex.row() >= 0 && hex.row() < rows_ && hex.column() >= 0 && hex.column() < columns_;
  }
  [[nodiscard]] int terrain_index(Hex hex) const { return map_->cells(cell(hex)); }
  [[nodiscard]] const v1::Terrain& terrain(Hex hex) const { return map_->terrains(terrain_index(hex)); }
  [[nodiscard]] bool passable(Hex hex) const { return on_map(hex) && !terrain(hex).impassable(); }

  // H9 and H29: the ground alone, whoever is on it.
  [[nodiscard]] bool may_tread(UnitId id, Hex hex) const {
    return passable(hex) && (!unit(id).confined() || terrain(hex).camp());
  }

 private:
  struct Entry {
    const v1::Unit* unit;
    const v1::Card* card;
    Side side;
  };

  const v1::View* view_;
  const v1::Map* map_;
  const v1::Terms* terms_;
  int columns_;
  int rows_;
  std::vector<Entry> roster_;
  PerSide<std::vector<UnitId>> units_;
  PerSide<std::vector<UnitId>> generals_;
};

}  // namespace bivouac::hex
