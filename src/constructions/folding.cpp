// Networks that fold their input, from the paper on linear regions.
#include "core/errors.hpp"
#include "crease/constructions.hpp"
#include "crease/expression.hpp"
#include "exact/prime_field.hpp"
#include "network/affine_form.hpp"

namespace crease {
namespace {

/// Part k acts on input k.
Network coordinatewise(const std::vector<Network>& parts) {
  std::vector<Network> widened;
  for (std::size_t k = 0; k < parts.size(); ++k)
    widened.push_back(compose(parts[k], Network(parts.size(), {{single(k)}})));
  return parallel(widened);
}

/// Piece lengths in proportion to the next primes, so that different products of lengths differ.
Vector unequal_creases(std::size_t pieces, std::uint64_t& last_prime) {
  Vector creases;
  Rational total;
  while (creases.size() < pieces)
    creases.push_back(total += last_prime = PrimeField::above(last_prime).prime());
  creases.pop_back();
  for (Rational& crease : creases) crease /= total;
  return creases;
}

// The walls 1 + t z_1 + ... + t^d z_d = 0 for t = 1..n are in general position, with vertices in |z_k| <=
// 2^d. A polynomial of degree d changes sign at most d times, so with alternating sides some unit is on
// everywhere once n > d. The weights grow so fast that the last unit that is on outweighs the rest in each
// derivative.
Network generic_layer(std::size_t inputs, std::size_t width) {
  const Rational reach = power(2, static_cast<std::int64_t>(inputs) + 1);
  Expression total;
  for (std::size_t t = 1; t <= width; ++t) {
    Expression wall = 1;
    for (std::size_t k = 0; k < inputs; ++k) {
      wall += power(t, static_cast<std::int64_t>(k) + 1) * reach * (2 * Expression::input(k) - 1);
    }
    total += power(3, static_cast<std::int64_t>(t)) * relu(t % 2 == 1 ? wall : -wall);
  }
  return to_network(total);
}

}  // namespace

Network fold(const Vector& creases) {
  Expression zigzag;
  Rational start;
  Rational slope;
  for (std::size_t piece = 0; piece <= creases.size(); ++piece) {
    const Rational end = piece < creases.size() ? creases[piece] : 1;
    if (end <= start) refuse("the creases must ascend strictly between 0 and 1");
    const Rational next_slope = (piece % 2 == 0 ? 1 : -1) / (end - start);
    zigzag += (next_slope - slope) * relu(Expression::input(0) - start);
    slope = next_slope;
    start = end;
  }
  return to_network(zigzag);
}

Network folding_network(std::size_t inputs, const std::vector<std::size_t>& widths) {
  constexpr std::size_t widest = 1000;
  if (inputs == 0 || widths.empty()) refuse("a folding network needs an input and a hidden layer");
  Network network = Network::identity(std::min(inputs, widest));
  std::uint64_t last_prime = 1;
  for (std::size_t l = 0; l < widths.size(); ++l) {
    if (widths[l] < inputs || widths[l] > widest)
      refuse("width {} is not between the {} inputs and {}", widths[l], inputs, widest);
    if (l + 1 == widths.size()) break;
    std::vector<Network> folds;
    while (folds.size() < inputs) folds.push_back(fold(unequal_creases(widths[l] / inputs, last_prime)));
    std::vector<Layer> layers = coordinatewise(folds).layers();
    layers[0].resize(widths[l]);  // the remainder of the division stays idle
    network = compose(Network(inputs, std::move(layers)), network);
  }
  return compose(generic_layer(inputs, widths.back()), network);
}

}  // namespace crease
