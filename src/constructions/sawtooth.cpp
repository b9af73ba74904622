#include "core/errors.hpp"
#include "crease/constructions.hpp"
#include "crease/expression.hpp"

namespace crease {

Network sawtooth(std::size_t folds) {
  if (folds == 0) refuse("a sawtooth needs at least one fold");
  require_at_most(1'000'000, folds, "folds");
  Expression x = Expression::input(0);
  for (std::size_t i = 0; i < folds; ++i) {
    const std::vector<Expression> hinges{relu(x), relu(x - Rational(1, 2)), relu(x - 1)};
    x = 2 * hinges[0] - 4 * hinges[1] + 2 * hinges[2];
  }
  return to_network(x);
}

}  // namespace crease
