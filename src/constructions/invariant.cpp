// The permutation-invariant model of the paper on linear regions.
#include "core/errors.hpp"
#include "crease/constructions.hpp"
#include "network/affine_form.hpp"

namespace crease {

Network invariant_network(const std::vector<Vector>& triples, const Vector& weights, std::size_t n) {
  if (triples.size() != weights.size())
    refuse("there are {} triples but {} weights", triples.size(), weights.size());
  constexpr int most_weights = 20'000'000;
  if (Integer(n) * n * triples.size() > most_weights)
    refuse("the request is too large: {} triples on {} inputs need over {} weights", triples.size(), n,
           most_weights);
  Layer hidden;
  AffineForm output;
  for (std::size_t i = 0; i < triples.size(); ++i) {
    if (triples[i].size() != 3) refuse("a triple (a, b, c) has {} entries", triples[i].size());
    for (std::size_t j = 0; j < n; ++j) {
      output.terms.push_back({hidden.size(), weights[i]});
      hidden.push_back(combined(to_form(Vector(n, triples[i][1]), triples[i][2]), triples[i][0], single(j)));
    }
  }
  return {n, {std::move(hidden), {std::move(output)}}};
}

}  // namespace crease
