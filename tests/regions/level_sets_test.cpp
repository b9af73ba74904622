#include "support/checks.hpp"

namespace crease {
namespace {

using Counts = std::vector<std::size_t>;

Counts betti(const std::optional<SimplicialComplex>& complex, std::size_t length) {
  Counts numbers = homology(*complex)->betti;
  numbers.resize(length);
  return numbers;
}

TEST(LevelSets, SpheresOfEveryDimension) {
  std::string norm = "abs(x1)";
  for (std::size_t d = 2; d <= 5; ++d) {
    norm += " + abs(x" + std::to_string(d) + ")";
    Counts sphere(d);
    sphere.front() = sphere.back() = 1;
    for (const Box& box : {Box(-2, 2), Box()}) {
      EXPECT_EQ(betti(sublevel_set(parse_network("abs(" + norm + " - 1)"), 0, box), d), sphere);
      EXPECT_EQ(betti(superlevel_set(parse_network(norm), 1, box), d), sphere);
    }
  }
}

TEST(LevelSets, SetsAreClosedAndMayBeEmptyOrUnbounded) {
  EXPECT_EQ(betti(sublevel_set(sawtooth(4), 0, Box(0, 1)), 1), Counts{9});
  EXPECT_EQ(betti(superlevel_set(sawtooth(4), 1 + q("1e-50"), Box(0, 1)), 1), Counts{0});
  EXPECT_EQ(betti(sublevel_set(parse_network("5 - abs(x1)", 3), 0), 3), (Counts{2, 0, 0}));
  EXPECT_EQ(betti(sublevel_set(parse_network("x1 - x2"), -7), 2), (Counts{1, 0}));
  // A torus in R^4: the product of two circles.
  const Network torus = parse_network("abs(abs(x1) + abs(x2) - 1) + abs(abs(x3) + abs(x4) - 1)");
  EXPECT_EQ(betti(sublevel_set(torus, q("1/3"), Box(-2, 2)), 4), (Counts{1, 2, 1, 0}));
}

// Inside, between and outside two diamonds.
TEST(LevelSets, DecisionRegions) {
  const Network scores = parse_network("1 - abs(x1) - abs(x2), 0, abs(x1) + abs(x2) - 3");
  EXPECT_EQ(betti(decision_region(scores, 0, Box(-2, 2)), 2), (Counts{1, 0}));
  EXPECT_EQ(betti(decision_region(scores, 1, Box(-2, 2)), 2), (Counts{1, 1}));
  EXPECT_EQ(betti(decision_region(scores, 2, Box(-2, 2)), 2), (Counts{4, 0}));
  EXPECT_REFUSED(decision_region(scores, 3), "no class 3");
}

// In the plane, the holes of a set that keeps off the boundary are the bounded components of its complement.
TEST(LevelSets, AlexanderDualityAndThreads) {
  for (int seed = 0; seed < 20; ++seed) {
    Draw draw(seed);
    Expression f = 50 * relu(abs(Expression::input(0)) + abs(Expression::input(1)) - 6);
    for (int i = 0; i < 8; ++i) {
      const Vector centre = random_point(draw, 2);
      f += (i % 2 == 0 ? 1 : -1) *
           relu(2 - abs(Expression::input(0) - centre[0] / 2) - abs(Expression::input(1) - centre[1] / 2));
    }
    const Rational level = q("1/1009");
    const auto below = sublevel_set(to_network(f), level, Box(-9, 9), {.threads = 2});
    EXPECT_EQ(betti(below, 2)[1] + 1, betti(superlevel_set(to_network(f), level, Box(-9, 9)), 2)[0]) << seed;
    EXPECT_TRUE(below == sublevel_set(to_network(f), level, Box(-9, 9), {.threads = 1})) << seed;
  }
}

// The one region is a cube, which has 12! simplices.
TEST(LevelSets, TriangulatingOneRegionKeepsToTheBudget) {
  const Network network = parse_network("relu(x12 + 1)");
  EXPECT_FALSE(sublevel_set(network, 3, Box(0, 1), Budget::seconds(0.3)));
  EXPECT_FALSE(count_region_classes(network, Box(0, 1), Budget::seconds(0.3)));
  EXPECT_FALSE(distance(network, parse_polynomial("x1^2"), Box(0, 1), Budget::seconds(0.3)));
}

}  // namespace
}  // namespace crease
