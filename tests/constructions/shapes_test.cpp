#include "support/checks.hpp"

namespace crease {
namespace {

TEST(Shapes, TheRiskOfAnIntervalIsThatOfItsRamp) {
  // With two pieces the square is |x|, so the error rises linearly over the last quarter on each side.
  const Enclosure found = risk(BallIndicator{1, 1, 2, q("1/4")}, Box(-1, 1)).value();
  EXPECT_EQ(found.lower(), q("1/12"));
  EXPECT_EQ(found.upper(), q("1/12"));
}

TEST(Shapes, BisectionMeetsTheClosedFormAndTheReferenceEnclosures) {
  const TorusIndicator in_four{4, 2, 1, 6, 2, 2};
  EXPECT_TRUE(risk(in_four, Box(-3, 3), 3).value().contains(risk(in_four, Box(-3, 3)).value().lower()));
  const Enclosure disc = risk(BallIndicator{2, 1, 4, q("1/4")}, Box(-2, 2), 10).value();
  EXPECT_EQ(floor(disc.lower() * 1'000'000), 32765);
  EXPECT_EQ(ceil(disc.upper() * 1'000'000), 34666);
  const Enclosure annulus = risk(TorusIndicator{.dimension = 2, .threshold = 1}, Box(-4, 4), 10).value();
  EXPECT_GE(annulus.lower(), q("0.021319"));
  EXPECT_EQ(ceil(annulus.upper() * 1'000'000), 24927);
  EXPECT_REFUSED(risk(BallIndicator{}, Box(0, 1)), "hold the shape");
  EXPECT_REFUSED(to_network(TorusIndicator{.major = 1}), "minor radius");
}

TEST(Shapes, SamplesLieExactlyOnTheirShapes) {
  const PointCloud sphere = sample_sphere(4, 400, 1);
  const PointCloud torus = sample_torus(3, 1, 400, 1);
  const PointCloud body = sample_handlebody(2, 2, 400, 1);
  int upper = 0;
  int outer = 0;
  for (std::size_t row = 0; row < 400; ++row) {
    EXPECT_EQ(dot(sphere[row], sphere[row]), 1);
    const Rational ring = dot(torus[row].first(2), torus[row].first(2));
    EXPECT_EQ(power(dot(torus[row], torus[row]) + 8, 2), 36 * ring);
    upper += sphere[row][3] > 0 ? 1 : 0;
    outer += ring > 9 ? 1 : 0;
  }
  // Three standard deviations about 1/2, and about the outer half's share of the area, 1/2 + 1/(3 pi).
  EXPECT_NEAR(upper, 200, 30);
  EXPECT_NEAR(outer, 242, 30);
  EXPECT_EQ(homology(alpha_complex(body, {1}).value().complex).value().betti,
            (std::vector<std::size_t>{1, 2, 0}));
  EXPECT_EQ(sample_sphere(4, 3, 1)[2][0], sphere[2][0]);
}

TEST(PolynomialDistance, IsExactUpToDegreeTwo) {
  const auto from = [](const char* network, const char* polynomial, const char* box) {
    return distance(parse_network(network, 2), parse_polynomial(polynomial), Box::parse(box)).value();
  };
  EXPECT_EQ(from("x1", "x1^2", "0:1").upper, q("1/4"));
  EXPECT_EQ(from("min(x1, x2)", "x1*x2", "0:1").greatest->at, (Vector{q("1/2"), q("1/2")}));
  EXPECT_EQ(from("5", "(x1 - 1/3)^2 + (x2 - 1/7)^2", "0:1").greatest->at, (Vector{q("1/3"), q("1/7")}));
  EXPECT_EQ(from("x1 + x2", "x1^2 + x2", "0:1,-inf:inf").upper, q("1/4"));
  EXPECT_EQ(from("2*x2", "x1*x2", "2:2,-inf:inf").greatest->value, 0);
  EXPECT_FALSE(from("x1", "x1^2 + x2", "0:1,0:inf").greatest);
  EXPECT_FALSE(from("x1", "x1*x2", "0:1,0:inf").greatest);
  EXPECT_REFUSED(parse_polynomial("1/x1"), "divisor");
  EXPECT_REFUSED(parse_polynomial("x1^1000"), "degree");
}

TEST(PolynomialDistance, EnclosesAnIrrationalMaximum) {
  // x - x^3 peaks at 2 / sqrt 27.
  const Distance found = distance(parse_network("x1"), parse_polynomial("x1^3"), Box(0, 1)).value();
  EXPECT_LT(power(found.greatest->value, 2), q("4/27"));
  EXPECT_GT(power(found.upper.value(), 2), q("4/27"));
  EXPECT_LE(found.upper.value(), q("1.0001") * found.greatest->value);
}

TEST(Shapes, ABallAloneIsNotLimitedByTheSizeOfATorus) {
  EXPECT_LE(representative({0}, 3, q("1e-6")).error_volume, q("1e-6"));
}

TEST(Shapes, SizesThatCouldOnlyExhaustMemoryAreRefused) {
  EXPECT_REFUSED(sawtooth(SIZE_MAX), "at most");
  EXPECT_REFUSED(max_tree(SIZE_MAX), "at most");
  EXPECT_REFUSED(pad(sawtooth(1), SIZE_MAX), "at most");
  EXPECT_REFUSED(factorial(SIZE_MAX), "at most");
  EXPECT_REFUSED(binomial(SIZE_MAX, SIZE_MAX / 2), "at most");
  EXPECT_REFUSED(spline_network(PiecewiseLinear(), 8, SIZE_MAX), "at most");
  EXPECT_REFUSED(invariant_network({{1, 1, 1}}, {1}, SIZE_MAX), "too large");
  EXPECT_REFUSED(generator_cost(SIZE_MAX, {GeneratorMethod::paper}), "width");
  EXPECT_LE(best_spline_width(10'000'000), 4096);
}

}  // namespace
}  // namespace crease
