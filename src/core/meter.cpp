#include "core/meter.hpp"

#include "core/parallel.hpp"

namespace crease {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds report_interval{250};

}  // namespace

Meter::Meter(const Budget& budget, std::string_view items)
    : budget_(budget),
      items_(items),
      threads_(usable_threads(budget.threads)),
      next_report_(Clock::now() + report_interval) {}

void Meter::check(std::uint64_t done) {
  if (budget_.cancel != nullptr && budget_.cancel->load(std::memory_order_relaxed)) throw BudgetSpent();
  if (!budget_.deadline && !budget_.progress) return;
  const Clock::time_point now = Clock::now();
  if (budget_.deadline && now >= *budget_.deadline) throw BudgetSpent();
  if (!budget_.progress) return;
  const std::uint64_t total = done_.fetch_add(done, std::memory_order_relaxed) + done;
  const std::unique_lock lock(reporting_, std::try_to_lock);
  if (lock && now >= next_report_) {
    next_report_ = now + report_interval;
    budget_.progress(items_, total);
  }
}

}  // namespace crease
