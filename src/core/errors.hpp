// Throwing with a formatted message.
#pragma once

#include <fmt/core.h>

#include <string_view>
#include <utility>

#include "crease/core.hpp"

namespace crease {

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> message, Args&&... args) {
  throw InputError(fmt::format(message, std::forward<Args>(args)...));
}

/// Refuses a size that could only exhaust memory.
inline void require_at_most(std::size_t most, std::size_t count, std::string_view items) {
  if (count > most) refuse("there can be at most {} {}, not {}", most, items, count);
}

/// Checked in release builds too: a wrong answer is worse than none.
inline void ensure(bool invariant, const char* description) {
  if (!invariant) throw InternalError(description);
}

/// Runs `body`, and puts `place` (a file, a line, a node) in front of any InputError that it throws.
template <class Body>
auto with_context(std::string_view place, Body&& body) {
  try {
    return std::forward<Body>(body)();
  } catch (const InputError& error) {
    refuse("{}: {}", place, error.what());
  }
}

/// Text from the user, made safe and short enough for a message, in quotes.
[[nodiscard]] std::string quote(std::string_view text);

}  // namespace crease
