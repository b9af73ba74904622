#include <gmpxx.h>

#include <limits>

#include "exact/rounding.hpp"
#include "support/checks.hpp"

namespace crease {
namespace {

// Near 2^62, where an Integer changes its representation, and far from it.
std::string random_digits(Draw& draw) {
  const mpz_class value = (mpz_class(draw.between(-2, 2)) << (draw.between(0, 4) * 31)) + draw.between(-2, 2);
  return value.get_str();
}

TEST(Integer, AgreesWithGmp) {
  Draw draw(1);
  for (int i = 0; i < 3000; ++i) {
    const std::string first = random_digits(draw);
    const std::string second = random_digits(draw);
    const Integer a = Integer::parse(first);
    const Integer b = Integer::parse(second);
    const mpz_class x(first);
    const mpz_class y(second);
    EXPECT_EQ((a * b - a + b).to_string(), mpz_class(x * y - x + y).get_str());
    EXPECT_EQ(a < b, x < y);
    EXPECT_EQ(a == b, x == y);
    EXPECT_EQ(a.sign(), sgn(x));
    if (y == 0) continue;
    EXPECT_EQ((a / b).to_string(), mpz_class(x / y).get_str());
    EXPECT_EQ((a % b).to_string(), mpz_class(x % y).get_str());
    mpq_class z(x, y);
    z.canonicalize();
    Rational r(a, b);
    r += r;  // aliased arguments
    r *= r;
    EXPECT_EQ((r - b).to_string(), mpq_class(4 * z * z - y).get_str());
  }
}

TEST(Integer, TakesEveryBuiltInValue) {
  EXPECT_EQ(Integer(std::numeric_limits<std::int64_t>::min()).to_string(), "-9223372036854775808");
  EXPECT_EQ(Integer(std::numeric_limits<std::uint64_t>::max()).to_string(), "18446744073709551615");
  EXPECT_EQ(Integer(std::numeric_limits<std::uint64_t>::max()).to_int64(), std::nullopt);
  EXPECT_EQ(binomial(52, 5), 2598960);
}

TEST(Rational, TextMeansWhatItSays) {
  EXPECT_EQ(q("0.1"), Rational(1, 10));
  EXPECT_EQ(q("-3/4"), Rational(3, -4));
  EXPECT_EQ(q("1e-30") * power(10, 30), 1);
  EXPECT_EQ(q(" +.5E+1 "), 5);
  EXPECT_EQ(Rational::from_double(0.1), q("3602879701896397/36028797018963968"));
  for (const char* bad : {"", "nan", "inf", "1e", "--1", "1.2.3", "0x10", "1/2/3", "1 2", "."}) {
    EXPECT_REFUSED(q(bad), "not a finite number") << bad;
  }
  EXPECT_REFUSED(q("1/0"), "divides by zero");
  EXPECT_REFUSED(q("1e999999999"), "limit");
  EXPECT_REFUSED(Rational(1) / 0, "division by zero");
  EXPECT_REFUSED(Integer(1) % 0, "division by zero");
}

TEST(Rational, RoundsToNearest) {
  EXPECT_EQ(q("2/3").to_decimal(3), "0.667");
  EXPECT_EQ(q("-0.99996").to_decimal(4), "-1");
  EXPECT_EQ(q("1.5e-30").to_decimal(5), "1.5e-30");
  EXPECT_EQ(q("1200").to_decimal(6), "1200");
  EXPECT_EQ(q("0.1").to_double(), 0.1);
  // Just above a tie: rounding twice would go down.
  EXPECT_EQ(nearest_float(1 + power(2, -24) + power(2, -90)), 1 + 0x1p-23F);
  EXPECT_EQ((power(2, -1075) + power(2, -1200)).to_double(), 0x1p-1074);
  EXPECT_EQ(floor(q("-1/2")), -1);
  EXPECT_EQ(ceil(q("-1/2")), 0);
}

TEST(Enclosure, ContainsKnownConstants) {
  const auto is_near = [](const Enclosure& x, const char* digits) {
    return x.lower() > q(digits) && x.upper() < q(digits) + q("1e-30") && x.lower() < x.upper();
  };
  EXPECT_TRUE(is_near(Enclosure::pi(), "3.141592653589793238462643383279"));
  EXPECT_TRUE(is_near(exp(Enclosure(1)), "2.718281828459045235360287471352"));
  EXPECT_TRUE(is_near(log(Enclosure(2)), "0.693147180559945309417232121458"));
  EXPECT_TRUE(is_near(power(Enclosure::gamma(q("1/2")), 2), "3.141592653589793238462643383279"));
  for (unsigned bits = 2; bits < 40; ++bits)
    EXPECT_TRUE(power(root(Enclosure(q("1/3")), 3, bits), 3).contains(q("1/3")));
  EXPECT_EQ(power(Enclosure(-1, 2), 2).lower(), 0);
  EXPECT_REFUSED(Enclosure(1) / Enclosure(-1, 1), "contains zero");
}

TEST(Matrix, HilbertDeterminant) {
  Matrix hilbert(5, 5);
  for (std::size_t i = 0; i < 25; ++i) hilbert(i / 5, i % 5) = Rational(1, i / 5 + i % 5 + 1);
  EXPECT_EQ(determinant(hilbert), q("1/266716800000"));
  EXPECT_EQ(*inverse(hilbert) * hilbert, Matrix::identity(5));
}

TEST(Matrix, RankAndNullityAddUp) {
  Draw draw(2);
  for (int i = 0; i < 200; ++i) {
    Matrix a(draw.between(0, 4), draw.between(0, 4));
    for (std::size_t k = 0; k < a.rows() * a.columns(); ++k)
      a(k / a.columns(), k % a.columns()) = draw.between(-1, 1);
    EXPECT_EQ(rank(a) + kernel(a).size(), a.columns());
    for (const Vector& x : kernel(a)) EXPECT_EQ(a * x, Vector(a.rows()));
    const Vector b = a * random_point(draw, a.columns());
    EXPECT_EQ(a * *solve(a, b), b);
  }
  const Matrix singular = Matrix::from_rows({{1, 2}, {2, 4}});
  EXPECT_EQ(solve(singular, {1, 0}), std::nullopt);
  EXPECT_EQ(inverse(singular), std::nullopt);
}

TEST(Polynomial, NoExponentWrapsAround) {
  Polynomial p = Polynomial::variable(0);
  for (int squarings = 0; squarings < 19; ++squarings) p = p * p;
  EXPECT_EQ(p.degree(), 1U << 19);
  EXPECT_REFUSED(p * p, "at most");
  EXPECT_REFUSED(Polynomial::variable(SIZE_MAX), "at most");
}

}  // namespace
}  // namespace crease
