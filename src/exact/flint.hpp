// FLINT's view of our numbers.
#pragma once

// FLINT declares its conversions to and from these two only if they come first.
#include <gmp.h>
#include <mpfr.h>

#include <flint/flint.h>
#include <flint/fmpq.h>
#include <flint/fmpz.h>

#include <type_traits>

#include "exact/access.hpp"

namespace crease {

static_assert(std::is_same_v<fmpz, long> && COEFF_MAX == NumberAccess::largest_small);

/// FLINT keeps spare digits in a cache for each thread, and does not free it when the thread ends. Any call
/// may fill it, even one whose result is small.
inline void free_cache_with_thread() noexcept {
  struct CacheOwner {
    ~CacheOwner() { flint_cleanup(); }
  };
  thread_local const CacheOwner owner;
}

inline fmpz* raw(Integer& value) {
  free_cache_with_thread();
  return &NumberAccess::word(value);
}
inline const fmpz* raw(const Integer& value) { return &NumberAccess::word(value); }

/// A read-only alias that shares the digits of `value`.
inline fmpq borrow(const Rational& value) { return {*raw(value.numerator()), *raw(value.denominator())}; }

/// Copies a fraction that is already in lowest terms.
inline Rational from_flint(const fmpq* value) {
  Rational result;
  fmpz_set(raw(NumberAccess::numerator(result)), fmpq_numref(value));
  fmpz_set(raw(NumberAccess::denominator(result)), fmpq_denref(value));
  return result;
}

}  // namespace crease
