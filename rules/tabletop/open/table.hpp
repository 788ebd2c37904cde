// What is known to all: the ground, the order of battle and the numbers of the rules.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bivouac/tabletop/v1/tabletop.pb.h"
#include "rules/core/viewer.hpp"
#include "rules/tabletop/open/geometry.hpp"

namespace bivouac::tabletop {

namespace pb = ::bivouac::tabletop::v1;

// A unit, a commander or a flash. 0 is nobody.
using PieceId = std::uint32_t;

inline constexpr int most_units = 64;
inline constexpr int most_commanders = 24;
inline constexpr int most_outline_points = 32;
inline constexpr PieceId first_flash_id = 1001;

constexpr pb::Side to_proto(Side side) { return side == Side::first ? pb::SIDE_FIRST : pb::SIDE_SECOND; }
constexpr pb::Side to_proto(std::optional<Side> side) { return side ? to_proto(*side) : pb::SIDE_UNSPECIFIED; }
constexpr std::optional<Side> side_from(pb::Side side) {
  if (side == pb::SIDE_FIRST) return Side::first;
  if (side == pb::SIDE_SECOND) return Side::second;
  return std::nullopt;
}
inline Point point_from(const pb::Point& point) { return {point.x(), point.y()}; }

struct Feature {
  pb::TerrainKind kind;
  std::vector<Point> outline;
  Box box;

  // B17: the boundary is included.
  [[nodiscard]] bool holds(Point point) const;
};

// The scenario must outlive it.
class Table {
 public:
  explicit Table(const pb::Scenario& scenario);

  [[nodiscard]] const pb::Scenario& scenario() const { return *scenario_; }
  [[nodiscard]] const pb::Rules& rules() const { return scenario_->rules(); }
  // Null by day.
  [[nodiscard]] const pb::Night* night() const { return scenario_->has_night() ? &scenario_->night() : nullptr; }
  [[nodiscard]] std::optional<Side> sleepers() const { return side_from(scenario_->night().sleepers()); }
  [[nodiscard]] const pb::Army& army(Side side) const { return scenario_->armies(index_of(side)); }

  [[nodiscard]] bool is_unit(PieceId id) const;
  [[nodiscard]] bool is_commander(PieceId id) const;
  [[nodiscard]] const pb::RosterUnit& unit(PieceId id) const;
  [[nodiscard]] const pb::RosterCommander& commander(PieceId id) const;
  // These two are for units and commanders, and not for flashes.
  [[nodiscard]] const std::string& name_of(PieceId id) const;
  [[nodiscard]] Side side_of(PieceId id) const;

  [[nodiscard]] const Box& edges() const { return edges_; }
  // As the scenario lists its terrain.
  [[nodiscard]] const std::vector<Feature>& features() const { return features_; }
  [[nodiscard]] bool holds(const Footprint& footprint) const { return inside(box_round(footprint), edges_); }
  [[nodiscard]] bool is_in(pb::TerrainKind kind, Point point) const;
  [[nodiscard]] bool overlaps_building(const Footprint& footprint) const;
  // Woods are rough too.
  [[nodiscard]] Length rough_along(Point from, Point to) const;
  [[nodiscard]] int fences_between(Point from, Point to) const;
  // B10: near a fence that crosses the line from there to its centre.
  [[nodiscard]] bool behind_fence(const Footprint& footprint, Point from) const;
  // B9: no building, and not too much woods.
  [[nodiscard]] bool line_is_clear(Point from, Point to) const;

 private:
  [[nodiscard]] Length length_in(pb::TerrainKind kind, pb::TerrainKind or_kind, Point from, Point to) const;

  const pb::Scenario* scenario_;
  Box edges_;
  std::vector<Feature> features_;
};

}  // namespace bivouac::tabletop
