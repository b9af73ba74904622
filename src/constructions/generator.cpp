// From a histogram and an error to a proved network, and the bounds on how well any network can do.
#include "constructions/histogram.hpp"
#include "constructions/indicators.hpp"
#include "core/meter.hpp"
#include "exact/rounding.hpp"

namespace crease {
namespace {

using enum GeneratorMethod;

/// The cost of the coupling: a third of a strip's width.
Rational transport_error(std::size_t n, std::size_t folds) {
  return power(2, -static_cast<std::int64_t>(folds)) / (3 * n);
}

GeneratorShape shape_for(std::size_t n, std::size_t folds, const GeneratorOptions& options) {
  std::optional<GeneratorShape> smallest;
  for (const GeneratorMethod method : {gated, baseline, shared, paper}) {
    if (options.method ? method != options.method : method == gated && n < 2) continue;
    GeneratorShape shape{method, folds, {}};
    if (method == paper || method == shared)
      shape.width = options.best_width ? best_generator_width(n, method, folds) : options.width;
    if (!smallest || generator_cost(n, shape).neurons < generator_cost(n, *smallest).neurons)
      smallest = shape;
  }
  return *smallest;
}

/// (V sqrt d)^(-1/k) times d/k as printed, or k/d, where k = d - 1 and V is the volume of the unit k-ball.
Enclosure line_constant(std::size_t d, Printing printing) {
  constexpr std::size_t highest = 1000;
  if (d < 2 || d > highest) refuse("the lower bounds need a dimension from 2 to {}, not {}", highest, d);
  const auto k = static_cast<unsigned>(d - 1);
  const Enclosure volume = unit_ball_volume(k);
  return Enclosure(printing == Printing::as_printed ? Rational(d, k) : Rational(k, d)) /
         root(volume * root(Enclosure(d), 2), k);
}

}  // namespace

std::optional<Generator> build_generator(const Histogram& histogram, const Rational& epsilon,
                                         const GeneratorOptions& options, const Budget& budget) {
  if (epsilon <= 0) refuse("the error must be positive, not {}", epsilon.to_string());
  if (options.width && options.best_width) refuse("give a width or ask for the best one, not both");
  const std::size_t n = histogram.size();
  const bool must_mix = histogram.has_empty_tile();
  const auto reaches = [&](std::size_t folds) {
    return must_mix ? transport_error(n, folds) < epsilon : transport_error(n, folds) <= epsilon;
  };
  auto fewest = static_cast<std::size_t>(std::max(1L, -binary_exponent(epsilon * n) - 3));
  while (!reaches(fewest)) ++fewest;
  const std::size_t folds = options.folds.value_or(fewest);
  if (folds < fewest)
    refuse("{} folds do not reach the error {}; it takes {}", folds, epsilon.to_string(), fewest);
  const GeneratorShape shape = shape_for(n, folds, options);
  require_buildable(n, shape);

  // A power of two that is small beside both the error and what is left of it.
  const Rational room = std::min(epsilon - transport_error(n, folds), transport_error(n, folds) / 16);
  const Rational share = must_mix ? power(2, binary_exponent(room) - 1) : 0;
  const Rational charge = share * Rational(5, 6);
  const Histogram target = histogram.mixed_with_uniform(share);
  return unless_spent([&] {
    Network network = generator_network(target, shape);
    Curve curve = finished(curve_of(network, budget));
    ensure(curve == generator_curve(target, folds), "a generator differs from its reference curve");
    const Enclosure w1 =
        finished(enclose_zigzag_wasserstein(target, curve, folds, budget)) + Enclosure(-charge, charge);
    ensure(w1.upper() <= epsilon, "a generator misses its error");
    return Generator{std::move(network), std::move(curve), shape, share, w1};
  });
}

Enclosure wasserstein_lower_bound(std::size_t d, std::size_t n, const Integer& lines, Printing printing) {
  if (n == 0 || lines <= 0) refuse("the numbers of tiles and of lines must be positive");
  const Enclosure constant = line_constant(d, printing);
  return constant / (root(Enclosure(lines), static_cast<unsigned>(d - 1)) * Enclosure(n));
}

Enclosure size_lower_bound(std::size_t d, std::size_t n, const Rational& epsilon, unsigned depth,
                           Printing printing) {
  if (n == 0 || epsilon <= 0 || depth == 0)
    refuse("the number of tiles, the error and the depth must be positive");
  const bool printed = printing == Printing::as_printed;
  const Enclosure ratio = line_constant(d, printing) / Enclosure(printed ? n * epsilon : epsilon);
  const Enclosure pieces = power(ratio, static_cast<unsigned>(d - 1));
  const Enclosure mean_width =
      printed ? root(pieces, depth) / exp(Enclosure(1)) : root(Enclosure(d + 1) * pieces, depth);
  const Enclosure size = Enclosure(depth) * (mean_width - Enclosure(1));
  return {std::max<Rational>(depth, size.lower()), std::max<Rational>(depth, size.upper())};
}

}  // namespace crease
