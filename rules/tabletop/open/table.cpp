#include "rules/tabletop/open/table.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "rules/core/refusal.hpp"

namespace bivouac::tabletop {
namespace {

// A place along a line is counted in these parts of it.
constexpr int line_parts = 1 << 20;

using Stretch = std::pair<int, int>;

// Whether `holds` is true of some edge. A fence has no edge back to its start.
template <typename Test>
bool any_edge(const Feature& feature, Test holds) {
  const auto& outline = feature.outline;
  for (std::size_t i = 1; i < outline.size(); ++i) {
    if (holds(outline[i - 1], outline[i])) return true;
  }
  return feature.kind != pb::TERRAIN_KIND_FENCE && holds(outline.back(), outline.front());
}

void add_stretches_inside(const Feature& feature, Point from, Point to, std::vector<Stretch>& stretches) {
  const Point line = to - from;
  std::array<int, most_outline_points + 2> marks{0, line_parts};
  std::size_t count = 2;
  any_edge(feature, [&](Point start, Point end) {
    const std::int64_t slant = cross(line, end - start);
    const std::int64_t sign = slant < 0 ? -1 : 1;
    const std::int64_t along_line = sign * cross(start - from, end - start);
    const std::int64_t along_edge = sign * cross(start - from, line);
    if (along_line > 0 && along_line < sign * slant && along_edge >= 0 && along_edge <= sign * slant) {
      marks[count++] = rounded(along_line * line_parts, sign * slant);
    }
    return false;
  });
  std::sort(marks.begin(), marks.begin() + static_cast<std::ptrdiff_t>(count));
  for (std::size_t i = 1; i < count; ++i) {
    const int middle = (marks[i - 1] + marks[i]) / 2;
    if (feature.holds(from + Point{scaled(line.x, middle, line_parts), scaled(line.y, middle, line_parts)})) {
      stretches.emplace_back(marks[i - 1], marks[i]);
    }
  }
}

// A point on the fence counts as being on one side of it, so that stopping there saves nothing.
bool crosses_fence(const Feature& fence, Point from, Point to) {
  return fence.kind == pb::TERRAIN_KIND_FENCE && meet(fence.box, box_round(from, to)) &&
         any_edge(fence, [&](Point start, Point end) {
           if ((cross(end - start, from - start) > 0) == (cross(end - start, to - start) > 0)) return false;
           const std::int64_t one_end = cross(to - from, start - from);
           const std::int64_t other_end = cross(to - from, end - from);
           return std::min(one_end, other_end) <= 0 && std::max(one_end, other_end) >= 0;
         });
}

Feature feature_from(const pb::Terrain& terrain) {
  ensure(terrain.outline_size() >= 2 && terrain.outline_size() <= most_outline_points, "an outline has its points");
  const Point first = point_from(terrain.outline(0));
  Feature feature{terrain.kind(), {}, {first, first}};
  feature.outline.reserve(static_cast<std::size_t>(terrain.outline_size()));
  for (const pb::Point& given : terrain.outline()) {
    const Point point = feature.outline.emplace_back(point_from(given));
    feature.box = {box_round(feature.box.from, point).from, box_round(feature.box.to, point).to};
  }
  return feature;
}

}  // namespace

bool Feature::holds(Point point) const {
  if (!meet(box, {point, point})) return false;
  bool odd = false;
  const bool on_boundary = any_edge(*this, [&](Point start, Point end) {
    const std::int64_t side = cross(end - start, point - start);
    if ((start.y > point.y) != (end.y > point.y) && (side > 0) == (end.y > start.y)) odd = !odd;
    return side == 0 && dot(point - start, point - end) <= 0;
  });
  return on_boundary || odd;
}

Table::Table(const pb::Scenario& scenario) : scenario_(&scenario), edges_{{}, {scenario.width(), scenario.height()}} {
  ensure(scenario.armies_size() == 2, "a scenario has two armies");
  features_.reserve(static_cast<std::size_t>(scenario.terrain_size()));
  for (const pb::Terrain& terrain : scenario.terrain()) features_.push_back(feature_from(terrain));
}

bool Table::is_unit(PieceId id) const { return id >= 1 && std::cmp_less_equal(id, scenario_->units_size()); }

bool Table::is_commander(PieceId id) const {
  return std::cmp_greater(id, scenario_->units_size()) &&
         std::cmp_less_equal(id, scenario_->units_size() + scenario_->commanders_size());
}

const pb::RosterUnit& Table::unit(PieceId id) const {
  ensure(is_unit(id), "a unit is in the roster");
  return scenario_->units(static_cast<int>(id) - 1);
}

const pb::RosterCommander& Table::commander(PieceId id) const {
  ensure(is_commander(id), "a commander is in the roster");
  return scenario_->commanders(static_cast<int>(id) - 1 - scenario_->units_size());
}

const std::string& Table::name_of(PieceId id) const { return is_unit(id) ? unit(id).name() : commander(id).name(); }

Side Table::side_of(PieceId id) const {
  return side_from(is_unit(id) ? unit(id).side() : commander(id).side()).value_or(Side::first);
}

bool Table::is_in(pb::TerrainKind kind, Point point) const {
  return std::ranges::any_of(features_,
                             [&](const Feature& feature) { return feature.kind == kind && feature.holds(point); });
}

bool Table::overlaps_building(const Footprint& footprint) const {
  const Box box = box_round(footprint);
  return std::ranges::any_of(features_, [&](const Feature& feature) {
    return feature.kind == pb::TERRAIN_KIND_BUILDING && meet(feature.box, box) &&
           (feature.holds(footprint.centre) ||
            any_edge(feature, [&](Point start, Point end) { return cuts(start, end, footprint); }));
  });
}

Length Table::length_in(pb::TerrainKind kind, pb::TerrainKind or_kind, Point from, Point to) const {
  // Rounding must not let one end see what the other cannot.
  if (std::tie(to.x, to.y) < std::tie(from.x, from.y)) std::swap(from, to);
  const Box box = box_round(from, to);
  std::vector<Stretch> stretches;
  for (const Feature& feature : features_) {
    if ((feature.kind == kind || feature.kind == or_kind) && meet(feature.box, box)) {
      add_stretches_inside(feature, from, to, stretches);
    }
  }
  if (stretches.empty()) return 0;
  // Ground that lies in two features counts once.
  std::ranges::sort(stretches);
  int covered = 0;
  int reached = 0;
  for (const auto& [start, end] : stretches) {
    covered += std::max(0, end - std::max(start, reached));
    reached = std::max(reached, end);
  }
  return scaled(length_of(to - from), covered, line_parts);
}

Length Table::rough_along(Point from, Point to) const {
  return length_in(pb::TERRAIN_KIND_ROUGH, pb::TERRAIN_KIND_WOODS, from, to);
}

int Table::fences_between(Point from, Point to) const {
  return static_cast<int>(
      std::ranges::count_if(features_, [&](const Feature& fence) { return crosses_fence(fence, from, to); }));
}

bool Table::behind_fence(const Footprint& footprint, Point from) const {
  return std::ranges::any_of(features_, [&](const Feature& fence) {
    return crosses_fence(fence, from, footprint.centre) && any_edge(fence, [&](Point start, Point end) {
             return within(distance(footprint, start, end), rules().fence_cover());
           });
  });
}

bool Table::line_is_clear(Point from, Point to) const {
  return within(length_in(pb::TERRAIN_KIND_BUILDING, pb::TERRAIN_KIND_BUILDING, from, to), 0) &&
         within(length_in(pb::TERRAIN_KIND_WOODS, pb::TERRAIN_KIND_WOODS, from, to), rules().woods_sight());
}

}  // namespace bivouac::tabletop
