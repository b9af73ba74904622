#include "arrangement/whitney.hpp"
#include "core/errors.hpp"
#include "core/parallel.hpp"

namespace crease {
namespace {

/// Deleting the hyperplanes one by one from the last, chi(A) = t^r - the sum over i of chi(A_<i restricted to
/// i). So each node of the recursion adds one to the Whitney number of its depth. A count grows by at most
/// the number of vectors just handled, so no run lives to overflow it.
class alignas(128) Counter {
 public:
  Counter(std::size_t rank, Meter& meter)
      : counts_(rank + 1 + padding), restrictions_(rank), pacer_(meter, 256) {}

  void count(const Normals& normals, std::size_t depth, WorkPool& pool, std::vector<Counter>& all) {
    ++counts_[depth];
    const std::size_t size = normals.size();
    if (size == 0) return;
    if (normals.rank() <= 2 || size <= 2) {
      counts_[depth + 1] += size;
      if (size > 1) counts_[depth + 2] += size - 1;
      return;
    }
    Normals& restriction = restrictions_[depth];
    for (std::size_t i = size; i-- > 0 && !pool.abandoned();) {
      pacer_.step();
      restrict_(normals, i, i, restriction);
      if (depth < shared_depths && restriction.rank() >= 3 && pool.wants_work()) {
        pool.offer([restriction, depth, &all](WorkPool& same, std::size_t worker) {
          all[worker].count(restriction, depth + 1, same, all);
        });
      } else {
        count(restriction, depth + 1, pool, all);
      }
    }
  }

  [[nodiscard]] std::uint64_t operator[](std::size_t depth) const { return counts_[depth]; }

 private:
  static constexpr std::size_t shared_depths = 2;  // deeper nodes are too small to hand over
  static constexpr std::size_t padding = 16;       // keeps two threads' counts on different cache lines

  std::vector<std::uint64_t> counts_;
  std::vector<Normals> restrictions_;
  Restrictor restrict_;
  Pacer pacer_;
};

/// The same recursion, able to stop. A task is the hyperplanes restricted to so far, and then a range of
/// those that are left: its end, and its start. Each is stored complemented, so that tasks ascend in the
/// order of work.
class SlicedCounter {
 public:
  SlicedCounter(const Normals& whole, Scheduler& scheduler, Block& counts, std::vector<Block>& rest)
      : scheduler_(&scheduler), counts_(&counts), rest_(&rest), chain_(whole.rank() + 1) {
    chain_[0] = whole;
    counts.resize(whole.rank() + 1);
  }

  void run(const Block& task) {
    for (std::size_t depth = 0; depth + 2 < task.size(); ++depth) {
      if (depth + 3 >= chain_.size() || ~task[depth] >= chain_[depth].size())
        refuse("the checkpoint is damaged: a task does not fit");
      restrict_(chain_[depth], ~task[depth], ~task[depth], chain_[depth + 1]);
      path_.push_back(task[depth]);
    }
    count(std::min<std::size_t>(~task.at(path_.size()), chain_[path_.size()].size()),
          ~task.at(path_.size() + 1));
  }

 private:
  void count(std::size_t end, std::size_t start) {
    constexpr std::size_t least_sliced_rank = 5;  // anything smaller is over in a moment
    const std::size_t depth = path_.size();
    for (; end > start && !is_over_; is_over_ = scheduler_->slice_is_over(1)) {
      Normals& restriction = chain_[depth + 1];
      --end;
      restrict_(chain_[depth], end, end, restriction);
      if (restriction.rank() < least_sliced_rank) {
        const IntegerVector numbers = whitney_by_restriction(restriction, unlimited_);
        for (std::size_t k = 0; k < numbers.size(); ++k) (*counts_)[depth + 1 + k] += *numbers[k].to_int64();
        continue;
      }
      ++(*counts_)[depth + 1];
      path_.push_back(~end);
      count(restriction.size(), 0);
      path_.pop_back();
    }
    // In two parts, so that there are soon enough tasks for everyone.
    const std::size_t middle = start + (end - start) * 3 / 4;
    for (const auto& [upper, lower] : {std::pair(end, middle), {middle, start}}) {
      if (upper == lower) continue;
      Block& left = rest_->emplace_back(path_);
      left.insert(left.end(), {~upper, ~lower});
    }
  }

  Scheduler* scheduler_;
  Block* counts_;
  std::vector<Block>* rest_;
  Meter unlimited_{{.threads = 1}, ""};
  std::vector<Normals> chain_;
  Block path_;
  Restrictor restrict_;
  bool is_over_ = false;
};

}  // namespace

IntegerVector whitney_by_restriction(const Normals& normals, Scheduler& scheduler) {
  const auto work = [&](const Block& task, const Block&, Block& counts, std::vector<Block>& rest,
                        std::size_t) { SlicedCounter(normals, scheduler, counts, rest).run(task); };
  Block counts;
  scheduler.run_tasks({{~normals.size(), ~std::uint64_t{0}}, work, add_counts}, counts);
  counts.resize(normals.rank() + 1);
  counts[0] = 1;
  return {counts.begin(), counts.end()};
}

IntegerVector whitney_by_restriction(const Normals& normals, Meter& meter) {
  std::vector<Counter> counters(meter.threads(), Counter(normals.rank(), meter));
  WorkPool::run(normals.rank() <= 2 ? 1 : meter.threads(), [&](WorkPool& pool, std::size_t worker) {
    counters[worker].count(normals, 0, pool, counters);
  });
  IntegerVector numbers(normals.rank() + 1);
  for (const Counter& counter : counters) {
    for (std::size_t k = 0; k < numbers.size(); ++k) numbers[k] += counter[k];
  }
  return numbers;
}

}  // namespace crease
