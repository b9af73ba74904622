#include <algorithm>
#include <bit>
#include <set>

#include "support/checks.hpp"

namespace crease {
namespace {

using Counts = std::vector<std::size_t>;
using Points = std::vector<Vector>;

Counts betti_of(const SimplicialComplex& complex, std::size_t length) {
  Counts betti = homology(complex)->betti;
  betti.resize(length);
  return betti;
}

Counts betti_at(const Points& points, const Rational& squared_radius, std::size_t length) {
  return betti_of(alpha_complex(PointCloud(points), {squared_radius, length - 1})->complex, length);
}

std::vector<Bar> bars_of(const Points& points, const AlphaOptions& options = {}) {
  return alpha_filtration(PointCloud(points), options)->longest_bars(SIZE_MAX);
}

Counts bar_counts(const Points& points) { return alpha_filtration(PointCloud(points))->bar_counts(); }

Points grid(int side, const Rational& step) {
  Points points;
  for (int i = 0; i < side * side * side; ++i)
    points.push_back({i % side * step, i / side % side * step, i / side / side * step});
  return points;
}

// An isometry into R^dimension that leaves no coordinate idle: a reflection, then a shift.
Points embedded(Points points, std::size_t dimension) {
  for (Vector& point : points) {
    point.resize(dimension);
    const Rational along = 2 * dot(point, Vector(dimension, 1)) / dimension;
    for (Rational& x : point) x += q("1/7") - along;
  }
  return points;
}

// The squared radius of the smallest ball around each subset: that of its circumsphere if the centre lies
// within the subset, and otherwise that of some smaller subset.
Vector cech_radii(const Points& points) {
  Vector radii(std::size_t{1} << points.size());
  for (unsigned subset = 1; subset < radii.size(); ++subset) {
    Points edges;
    Vector halves;
    for (std::size_t i = 0; i < points.size(); ++i) {
      if ((subset >> i & 1) == 0) continue;
      radii[subset] = std::max(radii[subset], radii[subset ^ 1U << i]);
      if (static_cast<int>(i) == std::countr_zero(subset)) continue;
      Vector& edge = edges.emplace_back(points[i]);
      for (std::size_t k = 0; k < edge.size(); ++k) edge[k] -= points[std::countr_zero(subset)][k];
      halves.push_back(dot(edge, edge) / 2);
    }
    const std::optional<Matrix> solver =
        inverse(Matrix::from_rows(edges) * transpose(Matrix::from_rows(edges)));
    if (!solver || edges.empty()) continue;
    const Vector weights = *solver * halves;
    if (std::ranges::min(weights) >= 0 && dot(weights, Vector(weights.size(), 1)) <= 1)
      radii[subset] = dot(weights, halves);
  }
  return radii;
}

void expect_same_as_cech(const Points& points, std::size_t length) {
  const Vector radii = cech_radii(points);
  const std::vector<Bar> bars = bars_of(points, {std::ranges::max(radii), length - 1});
  for (const Rational& radius : std::set(radii.begin(), radii.end())) {
    std::vector<Simplex> simplices;
    for (unsigned subset = 1; subset < radii.size(); ++subset) {
      if (radii[subset] > radius || std::cmp_greater(std::popcount(subset), length + 1)) continue;
      simplices.emplace_back();
      for (unsigned rest = subset; rest != 0; rest &= rest - 1)
        simplices.back().push_back(std::countr_zero(rest));
    }
    const Counts expected = betti_of(SimplicialComplex(simplices), length);
    Counts alive(length);
    for (const Bar& bar : bars)
      alive[bar.dimension] +=
          bar.birth_squared <= radius && (!bar.death_squared || radius < *bar.death_squared) ? 1 : 0;
    EXPECT_EQ(alive, expected) << radius;
    EXPECT_EQ(betti_at(points, radius, length), expected) << radius;
  }
}

// Small integers make repeats, right angles, cospherical points and flats common. From 6 dimensions on, the
// quadratic programmes run instead of a triangulation.
TEST(Alpha, AgreesWithCechOnSmallIntegerClouds) {
  for (int seed = 0; seed < 70; ++seed) {
    SCOPED_TRACE(seed);
    Draw draw(seed);
    const std::size_t dimension = 1 + seed % 7;
    Points points(dimension > 5 ? 8 : draw.between(1, 7));
    for (Vector& point : points) {
      while (point.size() < dimension) point.emplace_back(draw.between(0, dimension > 3 ? 1 + seed % 2 : 3));
    }
    expect_same_as_cech(points, std::min<std::size_t>(dimension, 4));
  }
}

TEST(Alpha, AgreesWithCechWhenDoublesCannotTell) {
  for (int seed = 0; seed < 18; ++seed) {
    SCOPED_TRACE(seed);
    Draw draw(seed);
    const std::size_t dimension = std::array{2, 3, 6}[seed % 3];
    Points points(dimension > 5 ? 7 : 6);
    for (Vector& point : points) {
      while (point.size() < dimension)
        point.push_back(Rational(draw.between(0, 1), 3) + draw.between(-1, 1) * power(10, -12 - seed));
    }
    expect_same_as_cech(points, std::min<std::size_t>(dimension, 3));
  }
}

TEST(Alpha, BarsDoNotChangeUnderIsometries) {
  Draw draw(1);
  for (std::size_t dimension = 1; dimension <= 4; ++dimension) {
    Points points(40);
    for (Vector& point : points) {
      while (point.size() < dimension) point.emplace_back(draw.between(0, 5));
    }
    for (const std::size_t ambient : {dimension, dimension + 1, std::size_t{12}})
      EXPECT_EQ(bars_of(embedded(points, ambient)), bars_of(points));
  }
}

// Far points raise the span, and so change the method, without touching the bars of the near ones.
TEST(Alpha, QuadraticProgrammesAgreeWithTriangulation) {
  Points points = grid(3, 1);
  Draw draw(2);
  while (points.size() < 45) points.push_back(random_point(draw, 3));
  const auto loops_and_voids = [](const Points& cloud) {
    std::vector<Bar> bars = bars_of(cloud, {2, 2});
    std::erase_if(bars, [](const Bar& bar) { return bar.dimension == 0; });
    return bars;
  };
  const std::vector<Bar> expected = loops_and_voids(points);
  for (std::size_t k = 3; k < 8; ++k) points.emplace_back(8)[k] = 100;
  EXPECT_EQ(loops_and_voids(embedded(points, 8)), expected);
}

TEST(Alpha, TiesAreExact) {
  EXPECT_EQ(bar_counts({{7, 7}, {0, 0}, {4, 0}, {7, 3}}), (Counts{4, 0}));
  EXPECT_EQ(betti_at({{9, 9}, {9, 1}, {3, 3}}, 20, 2), (Counts{1, 0}));
  EXPECT_EQ(betti_at({{9, 9}, {9, 1}, {3, 3}}, 20 - q("1e-40"), 2), (Counts{1, 1}));
  EXPECT_EQ(betti_at({{q("0.7"), 0}, {q("0.8"), 0}}, q("0.0025"), 2), (Counts{1, 0}));
  EXPECT_EQ(betti_at(grid(10, q("0.1")), q("0.0025"), 3), (Counts{1, 1701, 0}));
  EXPECT_EQ(bar_counts(embedded(grid(6, q("0.3")), 3)), (Counts{216, 3 * 5 * 36 - 215, 125}));
  EXPECT_EQ(bars_of({{11, 5}, {11, 11}, {8, 6}}).back(), (Bar{1, 9, q("85/9")}));
}

TEST(Alpha, ASquareHasOneLoopAtEveryScale) {
  for (const auto& [corner, side] :
       {std::pair(q("0"), q("1e160")), {0, q("1e-170")}, {power(2, 53), 1}, {q("1e300"), q("1e-300")}}) {
    const Points square{{corner, 0}, {corner + side, 0}, {corner, side}, {corner + side, side}};
    for (const Points& points : {square, embedded(square, 3)}) {
      EXPECT_EQ(bars_of(points).back(), (Bar{1, side * side / 4, side * side / 2}));
    }
    Points with_outlier = square;
    with_outlier.push_back({-side * q("1e200"), 0});
    EXPECT_EQ(betti_at(with_outlier, side * side / 4, 2), (Counts{2, 1}));
    EXPECT_EQ(bar_counts(with_outlier)[0], 5);
  }
}

TEST(Alpha, SmallestClouds) {
  EXPECT_EQ(bar_counts({}), Counts{0});
  EXPECT_EQ(betti_at({}, 1, 1), Counts{0});
  EXPECT_EQ(bars_of({{1, 2}, {1, 2}}), std::vector{Bar{}});
  EXPECT_EQ(bar_counts({{0, 0, 0}, {2, 2, 2}, {1, 1, 1}}), (Counts{3, 0, 0}));
  const AlphaComplex apart = *alpha_complex(PointCloud({{5, 0}, {0, 0}, {5, 0}, {0, 7}}), {0});
  EXPECT_EQ(apart.complex.counts(), Counts{3});
  EXPECT_EQ(apart.vertex_of_row, (Counts{0, 1, 0, 3}));
}

TEST(Alpha, ABarBeyondTheLimitIsNotOneThatNeverDies) {
  const Points points{{0, 0}, {2, 0}, {0, 2}, {2, 2}, {9, 9}};
  const AlphaFiltration filtration = *alpha_filtration(PointCloud(points), {1});
  EXPECT_EQ(filtration.longest_bars(3), (std::vector<Bar>{{}, {0, 0, {}, true}, {1, 1, {}, true}}));
  EXPECT_EQ(filtration.longest_cycles(3)->back(), (std::vector<Simplex>{{0, 1}, {0, 2}, {1, 3}, {2, 3}}));
  EXPECT_EQ(filtration.squared_radius({1, 3}), 1);
  EXPECT_EQ(filtration.squared_radius({3, 4}), std::nullopt);
}

TEST(Alpha, BarsComeLongestFirstAndTheirCyclesHaveNoBoundary) {
  Draw draw(3);
  for (const std::size_t dimension : {3, 7}) {
    Points points;
    while (points.size() < 25) points.push_back(random_point(draw, dimension));
    const AlphaFiltration filtration = *alpha_filtration(PointCloud(points), {12, 2});
    const std::vector<Bar> bars = filtration.longest_bars(SIZE_MAX);
    const auto cycles = *filtration.longest_cycles(SIZE_MAX);
    EXPECT_EQ(filtration.longest_bars(9), std::vector(bars.begin(), bars.begin() + 9));
    const auto length = [](const Bar& bar) {
      return root(Enclosure(bar.death_squared.value_or(99)), 2) - root(Enclosure(bar.birth_squared), 2);
    };
    for (std::size_t i = 1; i < bars.size(); ++i) {
      EXPECT_FALSE(length(bars[i - 1]).is_below(length(bars[i])));
      std::set<Simplex> boundary;
      Rational last;
      for (const Simplex& simplex : cycles[i]) {
        last = std::max(last, *filtration.squared_radius(simplex));
        for (std::size_t j = 0; j < simplex.size() && bars[i].dimension > 0; ++j) {
          Simplex facet = simplex;
          facet.erase(facet.begin() + static_cast<int>(j));
          if (boundary.erase(facet) == 0) boundary.insert(facet);
        }
      }
      EXPECT_TRUE(boundary.empty());
      EXPECT_EQ(last, bars[i].birth_squared);
    }
  }
}

TEST(Alpha, RefusesOrGivesUp) {
  Draw draw(4);
  Points wide;
  while (wide.size() < 30) wide.push_back(random_point(draw, 12));
  EXPECT_REFUSED(alpha_filtration(PointCloud(wide)), "give a radius");
  EXPECT_FALSE(alpha_complex(PointCloud(grid(5, 1)), {1}, spent_budget()));
}

}  // namespace
}  // namespace crease
