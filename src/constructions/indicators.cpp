#include "constructions/indicators.hpp"

#include "core/errors.hpp"
#include "crease/piecewise_linear.hpp"
#include "network/affine_form.hpp"

namespace crease {
namespace {

void check_pieces(std::size_t pieces) {
  constexpr std::size_t most = 1'000'000;
  if (pieces == 0 || pieces > most) refuse("the number of pieces must be from 1 to {}, not {}", most, pieces);
}

void check_ambient_dimension(std::size_t dimension, std::size_t least) {
  constexpr std::size_t highest = 1000;
  if (dimension < least || dimension > highest)
    refuse("the dimension must be from {} to {}, not {}", least, highest, dimension);
}

void check_weights(const Integer& weights) {
  constexpr std::size_t most = 20'000'000;
  if (weights > most)
    refuse("the network would have about {} weights, and the limit is {}", weights.to_string(), most);
}

/// Each neuron of the root reads every outer square, and is read by every neuron of one inner square.
Integer weights_of(const TorusIndicator& torus) {
  return (Integer(torus.root_pieces) + 1) *
         (Integer(torus.outer_pieces) * ring_coordinates(torus) + torus.inner_pieces);
}

/// The sum of `f` over the inputs from `first` up to `last`.
Network sum_over(const Network& f, std::size_t inputs, std::size_t first, std::size_t last) {
  check_weights(3 * (last - first) * f.neurons());
  std::vector<Network> terms;
  for (std::size_t i = first; i < last; ++i) terms.push_back(compose(f, Network(inputs, {{single(i)}})));
  return sum(terms);
}

Network ramp_down(const Rational& threshold, const Rational& width) {
  if (width <= 0) refuse("the ramp must have a positive width, not {}", width.to_string());
  return interpolant({threshold - width, threshold}, {1, 0});
}

/// The volume of a unit ball of this dimension in which 1 - |x|^2 < width, as a share and rounded up.
Rational shell_share(std::size_t dimension, const Rational& width) {
  return width * std::max(Rational(1), Rational(dimension, 2));
}

BallIndicator refined_ball(std::size_t dimension, std::size_t fineness) {
  return {dimension, 1, 2 * fineness, Rational(1, 4 * fineness * fineness)};
}

TorusIndicator refined_torus(std::size_t dimension, std::size_t fineness) {
  return {dimension,
          layout::major,
          1,
          10 * fineness,
          2 * fineness,
          2 * fineness,
          Rational(1, 4 * fineness * fineness)};
}

Rational error_volume(const BallIndicator& ball) {
  const Rational width = ball.ramp + Rational(ball.dimension, ball.pieces * ball.pieces);
  return volume_of(ball).upper() * shell_share(ball.dimension, width);
}

Rational error_volume(const TorusIndicator& torus) {
  const Rational width = 2 * shortfall(torus) + torus.ramp +
                         Rational(torus.dimension - 1, torus.inner_pieces * torus.inner_pieces);
  return volume_of(torus).upper() * shell_share(torus.dimension - 1, width);
}

}  // namespace

Enclosure unit_ball_volume(std::size_t dimension) {
  // V_d = 2 pi V_(d-2) / d
  Rational factor = 1 + dimension % 2;
  for (std::size_t d = dimension; d >= 2; d -= 2) factor *= Rational(2, d);
  return Enclosure(factor) * power(Enclosure::pi(), static_cast<unsigned>(dimension / 2));
}

Enclosure volume_of(const BallIndicator& ball) {
  return unit_ball_volume(ball.dimension) *
         power(Enclosure(ball.radius), static_cast<unsigned>(ball.dimension));
}

Enclosure volume_of(const TorusIndicator& torus) {
  return Enclosure(2 * torus.major) * Enclosure::pi() *
         volume_of(BallIndicator{torus.dimension - 1, torus.minor});
}

Network square_network(const Rational& reach, std::size_t pieces) {
  check_pieces(pieces);
  if (reach <= 0) refuse("a radius must be positive, not {}", reach.to_string());
  Vector xs;
  Vector ys;
  for (std::size_t i = 0; i <= pieces; ++i)
    ys.push_back(power(xs.emplace_back(reach * (Rational(2 * i, pieces) - 1)), 2));
  return interpolant(xs, ys);
}

Network root_network(const Rational& lower, const Rational& upper, std::size_t pieces, Printing printing) {
  check_pieces(pieces);
  if (lower < 0 || lower >= upper) refuse("the values of a root must run upwards from 0 or more");
  Vector xs;
  Vector ys;
  for (std::size_t i = 0; i <= pieces; ++i) {
    const Rational share(i, pieces);
    if (printing == Printing::corrected || i == 0 || i == pieces) {
      xs.push_back(power(ys.emplace_back(lower + share * (upper - lower)), 2));
    } else {
      xs.push_back(lower * lower + share * (upper * upper - lower * lower));
      ys.push_back(root(Enclosure(xs.back()), 2, 64).lower());
    }
  }
  return interpolant(xs, ys);
}

std::size_t ring_coordinates(const TorusIndicator& torus) {
  return torus.printing == Printing::corrected ? 2 : torus.dimension - 1;
}

Rational shortfall(const TorusIndicator& torus) {
  const Rational inner = torus.major - torus.minor;
  const Rational step = 2 * torus.minor / torus.root_pieces;
  const Rational square_error = power((torus.major + torus.minor) / torus.outer_pieces, 2);
  return 2 * torus.minor * std::max(square_error / inner, step * step / (4 * (2 * inner + step)));
}

Rational threshold_of(const TorusIndicator& torus) {
  if (torus.threshold) return *torus.threshold;
  return torus.minor * torus.minor - (torus.printing == Printing::corrected ? shortfall(torus) : 0);
}

Network to_network(const BallIndicator& ball) {
  check_ambient_dimension(ball.dimension, 1);
  return compose(ramp_down(ball.radius * ball.radius, ball.ramp),
                 sum_over(square_network(ball.radius, ball.pieces), ball.dimension, 0, ball.dimension));
}

void check_torus(const Rational& major, const Rational& minor) {
  if (minor <= 0 || major <= minor) refuse("a torus needs 0 < minor radius < major radius");
}

Network to_network(const TorusIndicator& torus) {
  check_ambient_dimension(torus.dimension, 2);
  check_torus(torus.major, torus.minor);
  check_weights(weights_of(torus));
  const Rational outer = torus.major + torus.minor;
  const std::size_t ring = ring_coordinates(torus);
  const Network small_square = square_network(torus.minor, torus.inner_pieces);
  const Network from_axis =
      compose(root_network(torus.major - torus.minor, outer, torus.root_pieces, torus.printing),
              sum_over(square_network(outer, torus.outer_pieces), torus.dimension, 0, ring));
  std::vector<Network> terms{compose(moved(small_square, torus.major), from_axis)};
  if (ring < torus.dimension) terms.push_back(sum_over(small_square, torus.dimension, ring, torus.dimension));
  return compose(ramp_down(threshold_of(torus), torus.ramp), sum(terms, Carry::nonnegative));
}

Network moved(const Network& indicator, const Rational& offset) {
  Layer shift = identity_layer(indicator.inputs());
  shift[0].bias = -offset;
  return compose(indicator, Network(indicator.inputs(), {std::move(shift)}));
}

Network union_of(const std::vector<Network>& indicators) {
  return compose(interpolant({0, 1}, {0, 1}), sum(indicators, Carry::nonnegative));
}

void add_component(std::vector<Network>& pieces, const Rational& base, std::size_t genus, const Network& ball,
                   const Network& torus) {
  if (genus == 0) pieces.push_back(moved(ball, base));
  for (std::size_t handle = 0; handle < genus; ++handle)
    pieces.push_back(moved(torus, layout::centre(base, handle)));
}

Representative representative(const std::vector<std::size_t>& genera, std::size_t dimension,
                              const Rational& epsilon) {
  check_ambient_dimension(dimension, 2);
  if (genera.empty()) refuse("a representative needs at least one component");
  if (epsilon <= 0) refuse("the error must be positive, not {}", epsilon.to_string());
  Integer balls;
  Integer tori;
  for (const std::size_t genus : genera) (genus == 0 ? balls : tori) += std::max<std::size_t>(genus, 1);
  // Both errors fall at least with the square of the fineness.
  const auto error_at = [&](std::size_t fineness) {
    return balls * error_volume(refined_ball(dimension, fineness)) +
           tori * error_volume(refined_torus(dimension, fineness));
  };
  const Integer needed = ceil(root(Enclosure(error_at(1) / epsilon), 2).upper());
  check_weights(6 * dimension * needed * (balls + tori) +
                tori * needed * needed * weights_of(refined_torus(dimension, 1)));
  const auto fineness = static_cast<std::size_t>(*needed.to_int64());

  const Network ball = to_network(refined_ball(dimension, fineness));
  const Network torus = to_network(refined_torus(dimension, fineness));
  std::vector<Network> pieces;
  Rational base;
  for (const std::size_t genus : genera) {
    add_component(pieces, base, genus, ball, torus);
    base = layout::next_base(base, genus);
  }
  std::vector<Interval> sides(dimension, {-1, 1});
  sides[0].upper = base - (genera.back() == 0 ? 2 : 3);
  if (tori != 0) sides[1] = {-layout::major - 1, layout::major + 1};
  return {pieces.size() == 1 ? pieces[0] : union_of(pieces), error_at(fineness), Box(std::move(sides))};
}

}  // namespace crease
