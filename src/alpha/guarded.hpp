// A Delaunay triangulation that has the given points in its interior, with their alpha complex inside it.
#pragma once

#include "alpha/sites.hpp"

namespace crease {

/// The highest dimension in which that is practical.
inline constexpr std::size_t highest_triangulated = 4;

struct GuardedTriangulation {
  std::vector<Vector> points;  // those given, then one guard more than there are dimensions
  /// Cospherical points are triangulated as if each were lifted to |v|^2 + eps * height, for a tiny eps.
  Vector heights;
  Skeleton whole;
  Skeleton alpha;  // on the given points
};

/// `points` are distinct. If no `guards` are given, they go farther from the points than twice the radius and
/// than the points are from each other. Another `seed` gives other heights, should these leave a tie.
/// @throws InputError if given guards are within twice the radius of a point, or do not surround them all.
[[nodiscard]] GuardedTriangulation triangulate_around(std::vector<Vector> points, const Rational& radius,
                                                      std::vector<Vector> guards, std::uint64_t seed,
                                                      Meter& meter);

}  // namespace crease
