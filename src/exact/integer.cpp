#include <algorithm>
#include <ostream>

#include "core/errors.hpp"
#include "exact/flint.hpp"

namespace crease {

constexpr std::size_t most_factors = 10'000'000;  // GMP aborts on a result that it cannot hold

void Integer::assign_large(bool positive, unsigned long bits) {
  if (positive) {
    fmpz_set_ui(&word_, bits);
  } else {
    fmpz_set_si(&word_, static_cast<long>(bits));
  }
}

void Integer::copy_large(const Integer& other) { fmpz_set(&word_, &other.word_); }

void Integer::release() noexcept { fmpz_clear(raw(*this)); }
int Integer::large_sign() const { return fmpz_sgn(&word_); }
int Integer::compare_large(const Integer& other) const { return fmpz_cmp(&word_, &other.word_); }

Integer Integer::parse(std::string_view text) {
  const bool negative = text.starts_with('-');
  const std::string_view digits = text.substr(negative || text.starts_with('+') ? 1 : 0);
  if (digits.empty() || !std::ranges::all_of(digits, [](char c) { return c >= '0' && c <= '9'; })) {
    refuse("{} is not an integer", quote(text));
  }
  constexpr std::size_t most_digits = 1'000'000;
  if (digits.size() > most_digits)
    refuse("a number has {} digits, and the limit is {}", digits.size(), most_digits);
  Integer result;
  constexpr std::size_t small_digits = 18;
  if (digits.size() <= small_digits) {
    for (const char digit : digits) result.word_ = 10 * result.word_ + (digit - '0');
  } else {
    fmpz_set_str(&result.word_, std::string(digits).c_str(), 10);
  }
  return negative ? -result : result;
}

std::string Integer::to_string() const {
  if (is_small()) return std::to_string(word_);
  std::string text(fmpz_sizeinbase(&word_, 10) + 2, '\0');
  fmpz_get_str(text.data(), 10, &word_);
  text.resize(text.find('\0'));
  return text;
}

std::optional<std::int64_t> Integer::to_int64() const {
  if (fmpz_fits_si(&word_) == 0) return std::nullopt;
  return fmpz_get_si(&word_);
}

Integer& Integer::operator+=(const Integer& other) {
  fmpz_add(&word_, &word_, &other.word_);
  return *this;
}

Integer& Integer::operator-=(const Integer& other) {
  fmpz_sub(&word_, &word_, &other.word_);
  return *this;
}

Integer& Integer::operator*=(const Integer& other) {
  fmpz_mul(&word_, &word_, &other.word_);
  return *this;
}

Integer& Integer::operator/=(const Integer& other) {
  if (other.word_ == 0) refuse("division by zero");
  fmpz_tdiv_q(&word_, &word_, &other.word_);
  return *this;
}

Integer& Integer::operator%=(const Integer& other) { return *this -= *this / other * other; }

Integer Integer::operator-() const {
  Integer result;
  fmpz_neg(&result.word_, &word_);
  return result;
}

Integer abs(const Integer& value) { return value.sign() < 0 ? -value : value; }

Integer gcd(const Integer& a, const Integer& b) {
  Integer result;
  fmpz_gcd(raw(result), raw(a), raw(b));
  return result;
}

Integer lcm(const Integer& a, const Integer& b) {
  Integer result;
  fmpz_lcm(raw(result), raw(a), raw(b));
  return result;
}

Integer factorial(std::size_t n) {
  require_at_most(most_factors, n, "factors in a factorial");
  Integer result;
  fmpz_fac_ui(raw(result), n);
  return result;
}

Integer binomial(std::size_t n, std::size_t k) {
  if (k > n) return 0;
  require_at_most(most_factors, std::min(k, n - k), "factors in a binomial coefficient");
  Integer result;
  fmpz_bin_uiui(raw(result), n, k);
  return result;
}

std::ostream& operator<<(std::ostream& stream, const Integer& value) { return stream << value.to_string(); }

}  // namespace crease
