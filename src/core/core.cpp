// What crease/core.hpp declares.
#include <algorithm>

#include "core/errors.hpp"

namespace crease {

Budget Budget::seconds(double limit) {
  if (!(limit > 0)) refuse("a time limit must be a positive number of seconds, not {}", limit);
  constexpr double century = 3.2e9;  // longer limits would overflow the clock
  using Clock = std::chrono::steady_clock;
  const std::chrono::duration<double> length(std::min(limit, century));
  return {.deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(length)};
}

std::string_view version() { return CREASE_VERSION; }

std::string_view to_string(Verdict verdict) {
  if (verdict == Verdict::proved) return "proved";
  return verdict == Verdict::refuted ? "refuted" : "undecided";
}

}  // namespace crease
