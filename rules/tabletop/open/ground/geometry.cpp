#include "rules/tabletop/open/ground/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "rules/core/effort.hpp"

namespace bivouac::tabletop {
namespace {

using Wide = std::int64_t;

constexpr Wide sine_unit = 65536;
constexpr std::array<int, 91> quarter_of_sines{
    0,     1144,  2287,  3430,  4572,  5712,  6850,  7987,  9121,  10252, 11380, 12505, 13626, 14742, 15855, 16962,
    18064, 19161, 20252, 21336, 22415, 23486, 24550, 25607, 26656, 27697, 28729, 29753, 30767, 31772, 32768, 33754,
    34729, 35693, 36647, 37590, 38521, 39441, 40348, 41243, 42126, 42995, 43852, 44695, 45525, 46341, 47143, 47930,
    48703, 49461, 50203, 50931, 51643, 52339, 53020, 53684, 54332, 54963, 55578, 56175, 56756, 57319, 57865, 58393,
    58903, 59396, 59870, 60326, 60764, 61183, 61584, 61966, 62328, 62672, 62997, 63303, 63589, 63856, 64104, 64332,
    64540, 64729, 64898, 65048, 65177, 65287, 65376, 65446, 65496, 65526, 65536};

constexpr std::array<int, 450> sines = [] {
  std::array<int, 450> all{};
  for (std::size_t angle = 0; angle < all.size(); ++angle) {
    const std::size_t in_half = angle % 180;
    all[angle] = quarter_of_sines[std::min(in_half, 180 - in_half)] * (angle % 360 < 180 ? 1 : -1);
  }
  return all;
}();

struct Axes {
  Wide sine;
  Wide cosine;
};

Axes axes(Angle angle) {
  const auto index = static_cast<std::size_t>(normal(angle));
  return {sines[index], sines[index + 90]};
}

// Rounded down. Floating point only makes the first guess, so the answer is the same on every machine.
Wide square_root(Wide square) {
  auto root = static_cast<Wide>(std::sqrt(static_cast<double>(square)));
  while (root * root > square) --root;
  while ((root + 1) * (root + 1) <= square) ++root;
  return root;
}

// Working lengths have this many parts to the hundredth.
constexpr Wide fine = 256;
// The most that still rounds to 0.01".
constexpr Wide graze = fine * 3 / 2;

// A place as a footprint sees it, in working lengths.
struct Local {
  Wide right;
  Wide ahead;

  [[nodiscard]] Wide squared() const { return right * right + ahead * ahead; }
};

Local local(const Footprint& frame, Point point) {
  const auto [sine, cosine] = axes(frame.facing);
  const Point way = point - frame.centre;
  return {(way.x * cosine - way.y * sine) / (sine_unit / fine), (way.x * sine + way.y * cosine) / (sine_unit / fine)};
}

Local half_size(const Footprint& footprint) { return {footprint.front * fine / 2, footprint.depth * fine / 2}; }

using LocalCorners = std::array<Local, 4>;

LocalCorners local_corners(const Footprint& frame, const Footprint& other) {
  exert(12);
  const Local centre = local(frame, other.centre);
  const auto [sine, cosine] = axes(other.facing - frame.facing);
  const Local half = half_size(other);
  const Local right{half.right * cosine / sine_unit, -half.right * sine / sine_unit};
  const Local ahead{half.ahead * sine / sine_unit, half.ahead * cosine / sine_unit};
  const auto corner = [&](Wide across, Wide along) {
    return Local{centre.right + across * right.right + along * ahead.right,
                 centre.ahead + across * right.ahead + along * ahead.ahead};
  };
  return {corner(-1, 1), corner(1, 1), corner(1, -1), corner(-1, -1)};
}

// How far the corners all lie beyond one side of the frame; negative if they reach in past every side.
Wide separation(const Footprint& frame, const LocalCorners& others) {
  const Local half = half_size(frame);
  // The corners lie evenly about their centre, so two of them give the reach each way.
  const Local centre{(others[0].right + others[2].right) / 2, (others[0].ahead + others[2].ahead) / 2};
  const Local reach{std::max(std::abs(others[0].right - centre.right), std::abs(others[1].right - centre.right)),
                    std::max(std::abs(others[0].ahead - centre.ahead), std::abs(others[1].ahead - centre.ahead))};
  return std::max(std::abs(centre.right) - reach.right - half.right, std::abs(centre.ahead) - reach.ahead - half.ahead);
}

// The way to a place from the nearest part of the frame.
Local way_out(const Footprint& frame, Local place) {
  const Local half = half_size(frame);
  return {place.right - std::clamp(place.right, -half.right, half.right),
          place.ahead - std::clamp(place.ahead, -half.ahead, half.ahead)};
}

Local shortest_way_out(const Footprint& frame, const LocalCorners& others) {
  Local best = way_out(frame, others[0]);
  for (std::size_t i = 1; i < others.size(); ++i) {
    const Local way = way_out(frame, others[i]);
    if (way.squared() < best.squared()) best = way;
  }
  return best;
}

// The shortest way between two footprints, as the one that faces `facing` sees it.
struct Gap {
  Local way;
  Angle facing;
};

Gap gap_between(const Footprint& from, const Footprint& to) {
  const LocalCorners far_corners = local_corners(from, to);
  const LocalCorners near_corners = local_corners(to, from);
  if (separation(from, far_corners) <= 0 && separation(to, near_corners) <= 0) return {};
  const Local out = shortest_way_out(from, far_corners);
  const Local back = shortest_way_out(to, near_corners);
  if (out.squared() <= back.squared()) return {out, from.facing};
  return {{-back.right, -back.ahead}, to.facing};
}

// The square of the shortest way out, which is quicker to find than the way.
Wide least_square_out(const Footprint& frame, const LocalCorners& others) {
  const Local half = half_size(frame);
  const auto square_out = [&](Local place) {
    return Local{std::max<Wide>(0, std::abs(place.right) - half.right),
                 std::max<Wide>(0, std::abs(place.ahead) - half.ahead)}
        .squared();
  };
  return std::min(std::min(square_out(others[0]), square_out(others[1])),
                  std::min(square_out(others[2]), square_out(others[3])));
}

Length rounded_length(Local way) { return rounded(square_root(way.squared()), fine); }

bool line_meets(Point line_from, Point line_to, const Footprint& footprint, Wide margin) {
  exert(5);
  const Local from = local(footprint, line_from);
  const Local to = local(footprint, line_to);
  const Local half{half_size(footprint).right + margin, half_size(footprint).ahead + margin};
  if (std::min(from.right, to.right) > half.right || std::max(from.right, to.right) < -half.right) return false;
  if (std::min(from.ahead, to.ahead) > half.ahead || std::max(from.ahead, to.ahead) < -half.ahead) return false;
  return std::abs(from.right * to.ahead - from.ahead * to.right) <=
         half.right * std::abs(to.ahead - from.ahead) + half.ahead * std::abs(to.right - from.right);
}

Length distance_to_line(Point point, Point from, Point to) {
  const Point line = to - from;
  const Wide along = dot(point - from, line);
  if (along <= 0) return length_of(point - from);
  if (along >= dot(line, line)) return length_of(point - to);
  return rounded(std::abs(cross(line, point - from)) * fine, square_root(dot(line, line) * fine * fine));
}

bool in_local_arc(const Footprint& frame, Local place) {
  const Local half = half_size(frame);
  const Wide ahead = place.ahead - half.ahead;
  return ahead >= -graze && std::abs(place.right) <= half.right + ahead + graze;
}

// The arguments are twice the lengths, so that half of an odd front is not rounded first.
Point halved_offset(const Footprint& footprint, Length right, Length ahead) {
  const auto [sine, cosine] = axes(footprint.facing);
  return footprint.centre + Point{rounded(right * cosine + ahead * sine, 2 * sine_unit),
                                  rounded(ahead * cosine - right * sine, 2 * sine_unit)};
}

}  // namespace

Length length_of(Point way) { return rounded(square_root(4 * dot(way, way)), 2); }

Point stretched(Point way, Length length) {
  const Wide now = square_root(dot(way, way) * fine * fine);
  if (now == 0) return {};
  return {rounded(way.x * fine * length, now), rounded(way.y * fine * length, now)};
}

Point towards(Angle facing, Length length) { return offset({.facing = facing}, 0, length); }

Angle bearing(Point way) {
  const Wide east = std::abs(way.x);
  const Wide north = std::abs(way.y);
  const auto miss = [&](Angle angle) { return east * axes(angle).cosine - north * axes(angle).sine; };
  Angle low = 0;
  Angle high = 90;
  while (high - low > 1) {
    const Angle middle = (low + high) / 2;
    (miss(middle) > 0 ? low : high) = middle;
  }
  const Angle acute = std::abs(miss(low)) <= std::abs(miss(high)) ? low : high;
  const Angle eastward = way.y < 0 ? 180 - acute : acute;
  return normal(way.x < 0 ? -eastward : eastward);
}

Point offset(const Footprint& footprint, Length right, Length ahead) {
  return halved_offset(footprint, 2 * right, 2 * ahead);
}

std::array<Point, 4> corners(const Footprint& footprint) {
  const Length front = footprint.front;
  const Length depth = footprint.depth;
  return {halved_offset(footprint, -front, depth), halved_offset(footprint, front, depth),
          halved_offset(footprint, front, -depth), halved_offset(footprint, -front, -depth)};
}

std::array<Point, 5> points(const Footprint& footprint) {
  const auto outer = corners(footprint);
  return {footprint.centre, outer[0], outer[1], outer[2], outer[3]};
}

Box box_round(const Footprint& footprint) {
  const Axes turned = axes(footprint.facing);
  const Wide sine = std::abs(turned.sine);
  const Wide cosine = std::abs(turned.cosine);
  const Point half{rounded(footprint.front * cosine + footprint.depth * sine, 2 * sine_unit),
                   rounded(footprint.front * sine + footprint.depth * cosine, 2 * sine_unit)};
  return {footprint.centre - half, footprint.centre + half};
}

Length distance(const Footprint& one, const Footprint& other) {
  const LocalCorners far_corners = local_corners(one, other);
  const LocalCorners near_corners = local_corners(other, one);
  if (separation(one, far_corners) <= 0 && separation(other, near_corners) <= 0) return 0;
  return rounded(square_root(std::min(least_square_out(one, far_corners), least_square_out(other, near_corners))),
                 fine);
}

Length distance(const Footprint& footprint, Point point) {
  return rounded_length(way_out(footprint, local(footprint, point)));
}

Length distance(const Footprint& footprint, Point line_from, Point line_to) {
  if (line_meets(line_from, line_to, footprint, 0)) return 0;
  Length least = std::min(distance(footprint, line_from), distance(footprint, line_to));
  for (const Point corner : corners(footprint)) least = std::min(least, distance_to_line(corner, line_from, line_to));
  return least;
}

Length distance_at_least(const Footprint& one, const Footprint& other) {
  return length_of(other.centre - one.centre) - 3 - (one.front + one.depth + other.front + other.depth) / 2;
}

// The other's corners settle most cases, at half the cost of the distance.
bool within_by_measuring(const Footprint& one, const Footprint& other, Length limit) {
  const LocalCorners others = local_corners(one, other);
  const Wide near = limit * fine;
  if (separation(one, others) > near + 4 * fine) return false;
  return (near >= 0 && least_square_out(one, others) <= near * near) || within(distance(one, other), limit);
}

bool overlap(const Footprint& one, const Footprint& other) {
  return !surely_beyond(one, other, 0) && separation(one, local_corners(one, other)) < -graze &&
         separation(other, local_corners(other, one)) < -graze;
}

bool cuts(Point line_from, Point line_to, const Footprint& footprint) {
  exert(1);
  const Box round_it = widened({footprint.centre, footprint.centre}, (footprint.front + footprint.depth) / 2 + 3);
  return meet(round_it, box_round(line_from, line_to)) && line_meets(line_from, line_to, footprint, -graze);
}

Approach shortest_line(const Footprint& from, const Footprint& to) {
  constexpr Length heading_length = 100 * inch;
  const Gap gap = gap_between(from, to);
  if (within(rounded_length(gap.way), 0)) return {{}, towards(from.facing, heading_length)};
  const auto [sine, cosine] = axes(gap.facing);
  const Wide east = gap.way.right * cosine + gap.way.ahead * sine;
  const Wide north = gap.way.ahead * cosine - gap.way.right * sine;
  const Wide length = square_root(gap.way.squared()) * sine_unit;
  return {{rounded(east, sine_unit * fine), rounded(north, sine_unit * fine)},
          {rounded(east * heading_length, length), rounded(north * heading_length, length)}};
}

bool in_front_arc(const Footprint& footprint, Point point) { return in_local_arc(footprint, local(footprint, point)); }

bool in_front_arc(const Footprint& footprint, const Footprint& any_part_of) {
  const auto in_arc = [&](Local corner) { return in_local_arc(footprint, corner); };
  if (std::ranges::any_of(local_corners(footprint, any_part_of), in_arc)) return true;
  // A wide target can lie right across the arc with no corner in it.
  const auto own = corners(footprint);
  return line_meets(own[0], own[0] + towards(footprint.facing - 45, 2 * longest_table), any_part_of, 0) ||
         line_meets(own[1], own[1] + towards(footprint.facing + 45, 2 * longest_table), any_part_of, 0);
}

}  // namespace bivouac::tabletop
