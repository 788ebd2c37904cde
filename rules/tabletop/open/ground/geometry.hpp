// B17: points and rectangles in whole numbers. Every length is worked out more finely than it is given, and then
// rounded to the nearest hundredth of an inch, halves away from zero.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace bivouac::tabletop {

using Length = int;  // hundredths of an inch
using Angle = int;   // degrees clockwise from north

inline constexpr Length inch = 100;
inline constexpr Length longest_table = 240 * inch;

// The one rounding rule. The divisor is positive.
constexpr int rounded(std::int64_t dividend, std::int64_t divisor) {
  return static_cast<int>((dividend + (dividend < 0 ? -divisor : divisor) / 2) / divisor);
}
constexpr int scaled(int value, int numerator, int denominator) {
  return rounded(std::int64_t{value} * numerator, denominator);
}
// For counts of dice, ranks and guns, which the rules round up.
constexpr int divided_up(int count, int divisor) { return (count + divisor - 1) / divisor; }

// B17: lengths within 0.01" are equal.
constexpr bool within(Length length, Length limit) { return length <= limit + 1; }
constexpr bool under(Length length, Length limit) { return length < limit - 1; }

// A place, or the way from one place to another.
struct Point {
  Length x = 0;
  Length y = 0;

  bool operator==(const Point&) const = default;
};

constexpr Point operator+(Point one, Point other) { return {one.x + other.x, one.y + other.y}; }
constexpr Point operator-(Point one, Point other) { return {one.x - other.x, one.y - other.y}; }
constexpr Point operator-(Point way) { return {-way.x, -way.y}; }
constexpr std::int64_t cross(Point one, Point other) {
  return std::int64_t{one.x} * other.y - std::int64_t{one.y} * other.x;
}
constexpr std::int64_t dot(Point one, Point other) {
  return std::int64_t{one.x} * other.x + std::int64_t{one.y} * other.y;
}

Length length_of(Point way);
// The same direction at another length; no way stays no way.
Point stretched(Point way, Length length);
Point towards(Angle facing, Length length);
Angle bearing(Point way);

constexpr Angle normal(Angle angle) { return angle >= 0 && angle < 360 ? angle : (angle % 360 + 360) % 360; }
// B19: the shorter way round, and clockwise on a tie; from -179 to 180.
constexpr Angle turn_between(Angle from, Angle to) { return 180 - normal(180 - (to - from)); }

// An upright rectangle.
struct Box {
  Point from;
  Point to;
};

constexpr bool meet(const Box& one, const Box& other) {
  return one.from.x <= other.to.x && other.from.x <= one.to.x && one.from.y <= other.to.y && other.from.y <= one.to.y;
}
constexpr bool inside(const Box& inner, const Box& outer) {
  return within(outer.from.x, inner.from.x) && within(inner.to.x, outer.to.x) && within(outer.from.y, inner.from.y) &&
         within(inner.to.y, outer.to.y);
}
constexpr Box box_round(const Box& one, const Box& other) {
  return {{std::min(one.from.x, other.from.x), std::min(one.from.y, other.from.y)},
          {std::max(one.to.x, other.to.x), std::max(one.to.y, other.to.y)}};
}
constexpr Box box_round(Point one, Point other) { return box_round(Box{one, one}, Box{other, other}); }
constexpr Box widened(const Box& box, Length by) { return {box.from - Point{by, by}, box.to + Point{by, by}}; }

struct Footprint {
  Point centre;
  Angle facing = 0;
  Length front = 0;
  Length depth = 0;

  bool operator==(const Footprint&) const = default;
};

// The place `right` of a footprint's centre and `ahead` of it.
Point offset(const Footprint& footprint, Length right, Length ahead);
// Front left, front right, rear right, rear left.
std::array<Point, 4> corners(const Footprint& footprint);
// B17: the centre, then the corners.
std::array<Point, 5> points(const Footprint& footprint);
Box box_round(const Footprint& footprint);

// A quick test that is true only if the two are more than `limit` apart, and may be false even so.
constexpr bool surely_beyond(const Footprint& one, const Footprint& other, Length limit) {
  const Point between = other.centre - one.centre;
  const std::int64_t span = limit + 3 + (one.front + one.depth + other.front + other.depth) / 2;
  return dot(between, between) > span * span;
}

// Its opposite: true only if the two are within `limit`.
constexpr bool surely_within(const Footprint& one, const Footprint& other, Length limit) {
  const Point between = other.centre - one.centre;
  return limit >= 0 && dot(between, between) <= std::int64_t{limit} * limit;
}

Length distance(const Footprint& one, const Footprint& other);
Length distance(const Footprint& footprint, Point point);
Length distance(const Footprint& footprint, Point line_from, Point line_to);
// Never more than the distance, and quicker.
Length distance_at_least(const Footprint& one, const Footprint& other);
bool within_by_measuring(const Footprint& one, const Footprint& other, Length limit);
inline bool within(const Footprint& one, const Footprint& other, Length limit) {
  return !surely_beyond(one, other, limit) &&
         (surely_within(one, other, limit) || within_by_measuring(one, other, limit));
}
// Touching is not overlapping.
bool overlap(const Footprint& one, const Footprint& other);
// Whether a line passes through a footprint, and does not merely graze it.
bool cuts(Point line_from, Point line_to, const Footprint& footprint);

struct Approach {
  Point way;      // what brings the first to touch the second
  Point heading;  // its direction, which is exact however short the way is
};
// B21: straight ahead if they already touch.
Approach shortest_line(const Footprint& from, const Footprint& to);

// B9: ahead of the front, between lines 45 degrees outward from the front corners.
bool in_front_arc(const Footprint& footprint, Point point);
bool in_front_arc(const Footprint& footprint, const Footprint& any_part_of);

}  // namespace bivouac::tabletop
