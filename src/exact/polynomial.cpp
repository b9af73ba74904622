#include "crease/polynomial.hpp"

#include <algorithm>
#include <numeric>

#include "core/errors.hpp"

namespace crease {
namespace {

template <class Value>
Value value_at(const Polynomial& polynomial, const std::vector<Value>& arguments) {
  if (arguments.size() < polynomial.variables()) {
    refuse("the polynomial has {} variables, but {} values were given", polynomial.variables(),
           arguments.size());
  }
  Value total;
  for (const auto& [monomial, coefficient] : polynomial.terms()) {
    Value term = coefficient;
    for (std::size_t k = 0; k < monomial.size(); ++k) {
      for (unsigned i = 0; i < monomial[k]; ++i) term = term * arguments[k];
    }
    total = std::move(total) + term;
  }
  return total;
}

}  // namespace

Polynomial::Polynomial(const Rational& constant) { add({}, constant); }

Polynomial Polynomial::variable(std::size_t index) {
  require_at_most(1'000'000, index, "variables before this one");
  Monomial monomial(index + 1);
  monomial.back() = 1;
  Polynomial result;
  result.add(monomial, 1);
  return result;
}

void Polynomial::add(const Monomial& monomial, const Rational& coefficient) {
  const auto term = terms_.try_emplace(monomial).first;
  term->second += coefficient;
  if (term->second == 0) terms_.erase(term);
}

std::size_t Polynomial::degree() const {
  std::size_t degree = 0;
  for (const auto& [monomial, coefficient] : terms_)
    degree = std::max(degree, std::accumulate(monomial.begin(), monomial.end(), std::size_t{0}));
  return degree;
}

std::size_t Polynomial::variables() const {
  std::size_t count = 0;
  for (const auto& [monomial, coefficient] : terms_) count = std::max(count, monomial.size());
  return count;
}

Polynomial Polynomial::substituted(const std::vector<Polynomial>& arguments) const {
  return value_at(*this, arguments);
}

Rational Polynomial::operator()(const Vector& point) const { return value_at(*this, point); }

Polynomial operator+(Polynomial a, const Polynomial& b) {
  for (const auto& [monomial, coefficient] : b.terms_) a.add(monomial, coefficient);
  return a;
}

Polynomial operator*(const Polynomial& a, const Polynomial& b) {
  require_at_most(1'000'000, a.degree() + b.degree(), "factors in a monomial");  // so no exponent wraps
  Polynomial product;
  for (const auto& [first, x] : a.terms_) {
    for (const auto& [second, y] : b.terms_) {
      Polynomial::Monomial monomial = first;
      monomial.resize(std::max(first.size(), second.size()));
      for (std::size_t k = 0; k < second.size(); ++k) monomial[k] += second[k];
      product.add(monomial, x * y);
    }
  }
  return product;
}

}  // namespace crease
