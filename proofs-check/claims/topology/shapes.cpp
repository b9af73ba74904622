// The manifold-topology paper: balls, solid tori and their unions.
#include "claims/catalogue.hpp"
#include "claims/topology/chain.hpp"

namespace crease::claims {
namespace {

using Betti = std::vector<std::size_t>;

Betti betti_where_on(const Trial& trial, const Network& indicator, const Box& box) {
  trial.require_value(indicator(Vector(indicator.inputs(), 1000))[0], 0, "the network far away");
  const SimplicialComplex region =
      trial.finished(superlevel_set(indicator, Rational(1, 2), box, trial.budget()));
  Betti betti = trial.finished(homology(region, {}, trial.budget())).betti;
  betti.resize(indicator.inputs());
  return betti;
}

/// What goes into the final ramp, whose last neuron reads that less the threshold.
Network before_ramp(const Network& indicator, const Rational& threshold) {
  std::vector<Layer> layers = indicator.layers();
  layers.pop_back();
  layers.back() = {layers.back().back()};
  layers.back()[0].bias += threshold;
  return {indicator.inputs(), std::move(layers)};
}

Betti betti_of_torus(const Trial& trial, std::size_t dimension, Printing printing) {
  const TorusIndicator torus{dimension, 2, 1, 6, 2, 2, Rational(1, 4), 1, printing};
  return betti_where_on(trial, trial.built(to_network(torus)), Box(-3, 3));
}

void torus_formula(Trial& trial) {
  const std::vector<Betti> printed{{2, 0}, {1, 1, 0}, {1, 0, 1, 0}};
  for (std::size_t d = 2; d <= 4; ++d) {
    Betti of_circle{1, 1};
    of_circle.resize(d);
    trial.require(betti_of_torus(trial, d, Printing::as_printed) == printed[d - 2],
                  "the printed shape has the homology of a sphere of dimension d - 2");
    trial.require(betti_of_torus(trial, d, Printing::corrected) == of_circle,
                  "the corrected shape has the homology of a circle");
  }
  trial.witness(
      "with R = 2 and r = 1 the printed shape has Betti numbers 2, 0 in the plane and 1, 0, 1, 0 in R^4");
}

void representatives(Trial& trial) {
  trial.require(betti_of_torus(trial, 2, Printing::as_printed) == Betti{2, 0},
                "a printed torus in the plane is two discs");
  for (const std::size_t d : {2, 3}) {
    for (const std::size_t genus : {2, 3}) {
      const Representative built = representative({genus}, d, 1000);
      Betti expected{1, genus};
      expected.resize(d);
      const Network network = trial.built(built.network);
      Vector junction{Rational(17, 2)};
      junction.resize(d);
      trial.require_value(network(junction)[0], 1, "the network where two tori overlap");
      trial.require(betti_where_on(trial, network, built.box) == expected,
                    "a row of tori has one hole for each");
    }
  }
  trial.witness(
      "the annulus has beta = 2, and no union of two discs or printed tori in the plane has a hole");
}

void chain_bound(Trial& trial) {
  trial.require_value(most_arcs(6, 3), 49, "the number of arcs at size 6 and depth 3");
  trial.require_value(most_arcs(9, 5), 875, "the number of arcs at size 9 and depth 5");
  trial.require_value(chain_risk(trial, Rational(1, 10), 20, 256, 49), Rational(13, 64), "the bound");
}

void ball_size(Trial& trial) {
  const Rational epsilon(1, 5);
  const auto least_risk = [&](const Rational& r, int gap, std::size_t chords) {
    const auto size = static_cast<std::size_t>(*floor(16 * r * r / epsilon + 6).to_int64());
    const Rational risk = chain_risk(trial, r, gap, chords, most_arcs(size, 3));
    trial.require(risk > epsilon, "every network of the printed size has too much risk");
    return std::pair(size, risk);
  };
  const auto [small_size, small_risk] = least_risk(Rational(1, 10), 20, 256);
  const auto [unit_size, unit_risk] = least_risk(1, 36, 1 << 16);
  trial.witness(
      "d = 2, eps = 1/5: for r = 1/10 every network of size {} has risk at least {} under one smooth law, "
      "and for r = 1 "
      "every one of size {} has at least {}",
      small_size, small_risk, unit_size, unit_risk.to_decimal(4));
}

void square_count(Trial& trial) {
  for (const Rational& r : {Rational(1, 10), Rational(1), Rational(7, 3)}) {
    for (const Rational& e : {Rational(1, 20), Rational(2, 7), Rational(3)}) {
      const auto pieces = static_cast<std::size_t>(*ceil(2 * r * r / e).to_int64());
      const Network square = trial.built(square_network(r, pieces));
      const Rational error =
          trial.finished(distance(square, parse_polynomial("x1^2"), Box(-r, r), trial.budget()))
              .upper.value();
      trial.require_value(error, power(r / pieces, 2), "the error of a square");
      trial.require(error <= e / 2 && square.hidden_neurons() <= 2 * r * r / e + 2,
                    "the printed count is enough");
    }
  }
}

void ball_sublevel(Trial& trial) {
  const Network inner = trial.built(before_ramp(to_network(BallIndicator{}), 1));
  trial.require_value(inner({2, 0})[0], 1, "L(2, 0)");
  trial.witness("r = 1: L(2, 0) = 1, although (2, 0) is outside the ball");
}

void ramp_error(Trial& trial) {
  const BallIndicator ball{2, 1, 16, Rational(1, 1000)};
  const Network h = to_network(ball);
  const Network inner = trial.built(before_ramp(h, 1));
  const Rational e(1, 4);
  trial.require(trial.finished(distance(inner, parse_polynomial("x1^2 + x2^2"), Box(-1, 1), trial.budget()))
                        .upper.value() <= e,
                "the inner error is at most 1/4");
  const Vector x{Rational(9, 16), Rational(33, 40)};
  trial.require(dot(x, x) <= 1 - ball.ramp, "the exact ramp is 1 at the witness");
  trial.require_value(inner(x)[0], Rational(643, 640), "the inner network");
  trial.require_value(h(x)[0], 0, "the network");
  trial.witness(
      "r = 1, 16 pieces, delta = 1/1000, e = {}: at (9/16, 33/40) L = {} and the inner network gives {}, so "
      "the error is 1",
      e, dot(x, x), inner(x)[0]);
}

Enclosure printed_torus_bound(std::size_t d, const Rational& major, const Rational& minor,
                              const Rational& epsilon) {
  const Enclosure roots = Enclosure(minor) / root(Enclosure(major - minor), 2);
  return Enclosure(2 * d / epsilon) *
             (Enclosure(4 * (d - 1) * power(major + minor, 2) + 8 * minor * minor) + roots) +
         Enclosure(9);
}

/// The paper's choice of pieces for an error e in each block. `major - minor` is the square of `root_of_gap`.
TorusIndicator printed_torus(const Rational& major, const Rational& minor, const Rational& root_of_gap,
                             const Rational& e) {
  const auto count = [](const Rational& x) { return static_cast<std::size_t>(*ceil(x).to_int64()); };
  return {3,
          major,
          minor,
          count(4 * power(major + minor, 2) / e),
          count(minor / (e * root_of_gap)),
          count(4 * minor * minor / e),
          1,
          {},
          Printing::as_printed};
}

void torus_size(Trial& trial) {
  const Rational epsilon(1, 5);
  const Integer size = floor(printed_torus_bound(3, Rational(11, 1000), Rational(1, 1000), epsilon).upper());
  const Rational risk = chain_risk(trial, Rational(12, 1000), 30, 8192, most_arcs(*size.to_int64(), 5));
  trial.require_value(risk, Rational(3659, 16384), "the least risk");
  trial.require(risk > epsilon, "every network of the printed size has too much risk");
  trial.witness(
      "d = 3, R = 11/1000, r = 1/1000, eps = 1/5: every network of size {} has risk at least {} under one "
      "smooth law",
      size, risk);
}

void root_slope(Trial& trial) {
  const Network chord = trial.built(root_network(Rational(1, 4), Rational(1, 3), 1));
  const Rational slope =
      (chord({Rational(1, 9)})[0] - chord({Rational(1, 16)})[0]) / (Rational(1, 9) - Rational(1, 16));
  trial.require_value(chord({1})[0], Rational(1, 3), "the clamped root");
  trial.require_value(slope, Rational(12, 7), "the slope of the root");
  const TorusIndicator torus = printed_torus(50, 25, 5, 5);
  const Rational error =
      50 - trial.built(root_network(25, 75, torus.root_pieces, Printing::as_printed))({2500})[0];
  trial.require_value(error, Rational(25, 4), "the error of the root");
  trial.witness(
      "for a = 1/4 the slope from 1/16 to 1/9 is {}, above the printed 1; for R = 50, r = 25 and e = 5 the "
      "error at 2500 is {}",
      slope, error);
}

void torus_error(Trial& trial) {
  const Network inner = trial.built(before_ramp(to_network(printed_torus(50, 25, 5, 5)), 625));
  trial.require_value(inner({50, 0, 0})[0], Rational(7813, 200), "the inner network on the core");
  trial.require_value(inner({75, 0, 0})[0], 625, "the inner network on the surface");
  trial.witness(
      "d = 3, R = 50, r = 25, e = 5: at (50, 0, 0) L = 0 and the inner network gives {}, where 15 is claimed",
      inner({50, 0, 0})[0]);
}

void torus_count(Trial& trial) {
  const Rational epsilon(7, 100);
  const Integer size = trial.built(Integer(to_network(printed_torus(2, 1, 1, epsilon / 6)).hidden_neurons()));
  const Rational bound = printed_torus_bound(3, 2, 1, epsilon).upper();
  trial.require_value(size, 6953, "the size");
  trial.require(size > bound, "the size exceeds the printed total");
  trial.witness("d = 3, R = 2, r = 1, eps = 7/100: the parts add up to {}, and the printed total is {}", size,
                bound.to_decimal(6));
}

void torus_sublevel(Trial& trial) {
  const Vector centre = trial.built(Vector(3));
  trial.require(dot(centre, centre) < 1, "the point is in the hole");
  trial.require_value(before_ramp(to_network(TorusIndicator{.threshold = 1}), 1)(centre)[0], 1,
                      "L at the centre");
  trial.witness("R = 2, r = 1: L(0) = 1, although the centre is outside the torus");
}

void union_size(Trial& trial) {
  const Rational least = chain_risk(trial, 1, 26, 2048, most_arcs(20, 3));
  trial.require(least > Rational(19, 100), "a smooth law defeats every network of size 20 and depth 3");
  trial.witness(
      "one unit disc: under one smooth law every network of size 20 and depth 3 has risk at least {}, and a "
      "longer chain does so for any size",
      least.to_decimal(4));

  // The closed form for a single torus is independent of the shell bound that chooses the pieces.
  const Representative one = representative({1}, 2, 1);
  const std::size_t k = (one.network.widths()[0] / 2 - 1) / 10;
  const TorusIndicator torus{2, 4, 1, 10 * k, 2 * k, 2 * k, Rational(1, 4 * k * k)};
  trial.require(to_network(torus).widths() == one.network.widths(),
                "the representative of genus 1 is one torus");
  trial.require(100 * trial.finished(risk(torus, Box(-5, 5), {}, trial.budget())).upper() <= one.error_volume,
                "the shell bound holds");

  trial.table_row("size built (and d^2 beta^2 / eps), for d = 2 and a density of at most 1/100");
  trial.table_row("{:>6}{:>18}{:>18}{:>18}", "beta", "eps = 1/10", "1/100", "1/1000");
  for (const std::size_t beta : {1, 2, 4, 8}) {
    std::string row;
    for (const std::size_t inverse : {10, 100, 1000}) {
      const Representative built = representative({beta - 1}, 2, Rational(100, inverse));
      trial.require(built.error_volume * inverse <= 100 && built.network.depth() <= 6,
                    "the representative is accurate and shallow");
      row += fmt::format("{:>18}",
                         fmt::format("{} ({})", built.network.hidden_neurons(), 4 * beta * beta * inverse));
    }
    trial.table_row("{:>6}{}", beta, row);
  }
}

void risk_enclosure(Trial& trial) {
  const Enclosure pi = Enclosure::pi();
  // With `covered` the integral of 2h - h^2, from the reference table.
  const auto check = [&](const auto& indicator, const char* name, const Box& box, const Enclosure& volume,
                         const char* covered, int box_volume, std::size_t size, std::size_t levels) {
    trial.require_value(trial.built(Integer(to_network(indicator).hidden_neurons())), size, "the size");
    const Enclosure found = trial.finished(risk(indicator, box, {}, trial.budget()));
    const Enclosure expected = (volume - Enclosure(Rational::parse(covered))) / Enclosure(box_volume);
    trial.require(!found.is_below(expected) && !expected.is_below(found),
                  "the closed form meets the reference value");
    const Enclosure coarse = trial.finished(risk(indicator, box, levels, trial.budget()));
    trial.require(coarse.contains(found.lower()) && coarse.contains(found.upper()),
                  "bisection encloses the closed form");
    trial.table_row("{:<12} size {}  risk {:<13}  bisection {} to {}", name, size,
                    found.lower().to_decimal(9), coarse.lower().to_decimal(3), coarse.upper().to_decimal(3));
  };
  check(BallIndicator{2, 1, 4, Rational(1, 4)}, "disc", Box(-2, 2), pi, "281/108", 16, 12, 8);
  check(BallIndicator{2, 1, 8, Rational(1, 8)}, "finer disc", Box(-2, 2), pi, "2061/700", 16, 20, 8);
  check(BallIndicator{3, 1, 4, Rational(1, 4)}, "ball", Box(-2, 2), Enclosure(Rational(4, 3)) * pi,
        "4729/1620", 64, 17, 5);
  check(TorusIndicator{.dimension = 2}, "annulus", Box(-4, 4), Enclosure(8) * pi, "2054676464671/95089302000",
        64, 38, 7);
  check(TorusIndicator{}, "solid torus", Box::parse("-4:4,-4:4,-2:2"), Enclosure(4) * pi * pi,
        "146893241403863/5336644500000", 256, 45, 4);
}

}  // namespace

Claims topology_shape_claims() {
  using enum Status;
  using enum Evidence;
  return {
      {"topo.formula-7", refuted, argued,
       "The set x_d^2 + (|(x_1, ..., x_(d-1))| - R)^2 <= r^2 is a solid torus in R^d.",
       "exact Betti numbers of where the networks for both formulas are at least 1/2, for d = 2, 3, 4",
       torus_formula, "It is one only for d = 3. Take (|(x_1, x_2)| - R)^2 + x_3^2 + ... + x_d^2 <= r^2."},
      {"topo.lemma-1", refuted, argued,
       "Each shape of the family is homeomorphic to a union of at most beta balls and solid tori.",
       "fails for d = 2 with the printed torus; exact Betti numbers of the repair's networks for genus 2, 3 "
       "and d = 2, 3",
       representatives,
       "It holds with the corrected torus: genus g is a row of g tori whose centres are 2R + r apart."},
      {"topo.chain-bound", holds, argued,
       ours("For d >= 2 some smooth law gives every network with hidden widths w_i a risk of at least (1 - "
            "(A - 1)/N)/4 on a ball, where A = prod(2 w_i + 1) and N is as large as one likes."),
       "the geometry of the chain for N = 256", chain_bound},
      {"topo.proposition-1", refuted, argued,
       "For every eps and every continuous law, the ball of radius r has a network of depth 3, size at most "
       "4 d^2 r^2/eps + 2d + 2 and risk at most eps.",
       "both witnesses, against all networks, by topo.chain-bound", ball_size,
       "For density at most p, m pieces and a ramp of width delta give a risk of at most p (d/2) vol(B^d) "
       "r^(d-2) (delta + d r^2/m^2)."},
      {"topo.proposition-1-count", holds, computed,
       "2 r^2/e + 2 neurons give the square on [-r, r] with error e.",
       "nine pairs of r and e, at every real x", square_count},
      {"topo.proposition-1-sublevel", refuted, computed,
       "With L the sum of min(x_i^2, r^2), the set L <= r^2 is the ball.", "the witness", ball_sublevel,
       "The set L < r^2 is the open ball. The network is not affected."},
      {"topo.step-a12", refuted, computed,
       "If the inner network is within e of L, then the whole is within e of ramp(L).", "the witness",
       ramp_error, "It is within min(1, e/delta)."},
      {"topo.proposition-2", refuted, argued,
       "For every eps and every continuous law, the solid torus has a network of depth 5, size at most "
       "(2d/eps)(4(d-1)(R+r)^2 + 8r^2 + r/sqrt(R-r)) + 9 and risk at most eps.",
       "the witness, against all networks, by topo.chain-bound", torus_size,
       "For a bounded density the risk is at most the mass of a thin shell; see docs/papers/topology.md."},
      {"topo.proposition-2-lipschitz", refuted, computed,
       "The root, clamped to [a, b], has Lipschitz constant 1/(2 sqrt a) and varies on an interval of length "
       "b - a.",
       "both witnesses", root_slope, "The constant is 1/(2a) and the length is b^2 - a^2."},
      {"topo.step-a18", refuted, computed,
       "With an error of e in each block, the torus's inner network is within d e of L.", "the witness",
       torus_error,
       "It lies from L - eta to L + eta + (d-1) e_3, with eta = 2r max(e_1/(R-r), e_2) for the errors e_i of "
       "the three blocks."},
      {"topo.step-a21", typo, computed,
       "The sizes of the torus's parts add up to the bound of Proposition 2.", "the witness", torus_count,
       "The constant 9 must allow for the ceilings, and grow with d."},
      {"topo.proposition-2-sublevel", refuted, computed,
       "With L built from truncated squares and root, the set L <= r^2 is the solid torus.", "the witness",
       torus_sublevel, "The set L < r^2 is its interior. The network is not affected."},
      {"topo.theorem-1", refuted, argued,
       "For every continuous law, a representative has a network of depth O(log beta), size O(d^2 "
       "beta^2/eps) and risk at most eps.",
       "fails if the constant does not depend on the law; the correction is built for d = 2, beta up to 8 "
       "and eps down to 1/1000",
       union_size,
       "It holds for bounded densities, with depth 6 and size O(d beta^(3/2) eps^(-1/2)); the constant "
       "depends on the bound."},
      {"topo.risk-enclosure", holds, computed,
       ours("Under the uniform law on a box, the risk of the ball and torus networks has a closed form in "
            "pi."),
       "five networks, against reference values and against bisection", risk_enclosure},
  };
}

}  // namespace crease::claims
