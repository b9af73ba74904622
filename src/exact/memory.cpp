// Running out of memory inside GMP or FLINT, which cannot unwind.
#include <cstdlib>

#include "core/errors.hpp"
#include "exact/flint.hpp"

namespace crease {
namespace {

std::atomic<void (*)()> exhaustion_handler = nullptr;

template <class Attempt>
void* until_allocated(bool is_empty, Attempt attempt) {
  while (true) {
    void* const block = attempt();
    if (block != nullptr || is_empty) return block;
    exhaustion_handler.load()();
  }
}

void* allocate_bytes(std::size_t size) {
  return until_allocated(size == 0, [&] { return std::malloc(size); });
}

void* allocate_zeros(std::size_t count, std::size_t size) {
  return until_allocated(count == 0 || size == 0, [&] { return std::calloc(count, size); });
}

void* reallocate_bytes(void* block, std::size_t size) {
  return until_allocated(size == 0, [&] { return std::realloc(block, size); });
}

}  // namespace

void on_exhausted_memory(void (*handler)()) {
  if (handler == nullptr) refuse("the handler for exhausted memory is null");
  exhaustion_handler = handler;
  mp_set_memory_functions(
      allocate_bytes,
      [](void* block, std::size_t, std::size_t size) { return reallocate_bytes(block, size); }, nullptr);
  __flint_set_memory_functions(allocate_bytes, allocate_zeros, reallocate_bytes, std::free);
}

}  // namespace crease
