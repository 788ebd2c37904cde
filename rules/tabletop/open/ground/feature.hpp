// One piece of terrain as a shape, and an index that finds those near a place.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "bivouac/tabletop/v1/tabletop.pb.h"
#include "rules/core/effort.hpp"
#include "rules/tabletop/open/ground/geometry.hpp"

namespace bivouac::tabletop {

namespace pb = ::bivouac::tabletop::v1;

inline constexpr int most_features = 64;
inline constexpr int most_outline_points = 32;

struct Feature {
  pb::TerrainKind kind;
  std::vector<Point> outline;
  Box box;

  // B17: the boundary is included.
  [[nodiscard]] bool holds(Point point) const;

  // Whether `test` is true of some edge. A fence has no edge back to its start.
  template <typename Test>
  bool any_edge(Test test) const {
    exert(std::ssize(outline));
    for (std::size_t i = 1; i < outline.size(); ++i) {
      if (test(outline[i - 1], outline[i])) return true;
    }
    return kind != pb::TERRAIN_KIND_FENCE && test(outline.back(), outline.front());
  }
};

// Parts of a line that lie in some ground. Where two overlap, that counts once.
class Stretches {
 public:
  using Stretch = std::pair<int, int>;

  // One feature's, which are in order along the line.
  void add(const Stretch* first, const Stretch* last);
  [[nodiscard]] int total() const { return total_; }

 private:
  std::vector<Stretch> sorted_;
  int total_ = 0;
};

// A line whose length in features is measured.
class MeasuredLine {
 public:
  MeasuredLine(Point from, Point to);

  void add(const Feature& feature);
  // In the features that were added.
  [[nodiscard]] Length length_inside() const;

 private:
  Point from_;
  Point way_;
  Stretches inside_;
};

// One bit for each of a table's features.
using FeatureSet = std::uint64_t;

// The table is cut into bands each way, and each band knows the features that begin before its end, and those that
// end after its start. It is quick to build, since every preview does so.
class FeatureIndex {
 public:
  FeatureIndex() = default;
  FeatureIndex(const std::vector<Feature>& features, Point far_corner);

  [[nodiscard]] FeatureSet of_kind(pb::TerrainKind kind) const { return kinds_[kind]; }
  // All whose boxes meet this one, and perhaps a few more.
  [[nodiscard]] FeatureSet near(const Box& box) const {
    return columns_[band(box.to.x)].begun & columns_[band(box.from.x)].unended & rows_[band(box.to.y)].begun &
           rows_[band(box.from.y)].unended;
  }

 private:
  static constexpr int bands = 64;

  struct Band {
    FeatureSet begun = 0;
    FeatureSet unended = 0;
  };

  [[nodiscard]] std::size_t band(Length at) const {
    return static_cast<std::size_t>(std::clamp(at >> band_shift_, 0, bands - 1));
  }

  int band_shift_ = 0;
  std::array<Band, bands> columns_;
  std::array<Band, bands> rows_;
  std::array<FeatureSet, pb::TerrainKind_ARRAYSIZE> kinds_{};
};

}  // namespace bivouac::tabletop
