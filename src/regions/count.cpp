// Counting activation regions.
#include "core/scheduler.hpp"
#include "network/affine_form.hpp"
#include "regions/explore.hpp"

namespace crease {
namespace {

// Tasks ascend in the order of the walk, so the small ones deep in a branch are taken first and few are
// pending.
Block task_of(const Branch& branch) {
  Block task{branch.root};
  task.insert(task.end(), branch.turns.begin(), branch.turns.end());
  task.push_back(branch.roots);
  return task;
}

Branch branch_of(const Block& task) {
  Branch branch{.root = task.at(0), .roots = task.back()};
  for (std::size_t i = 1; i + 1 < task.size(); ++i) branch.turns.push_back(task[i] != 0 ? 1 : 0);
  return branch;
}

template <class AnyExplorer>
Integer count_in_slices(const Subdivision& subdivision, Scheduler& scheduler) {
  Meter unlimited({}, "regions");  // a walk must reach its next region before it can stop
  std::vector<std::unique_ptr<AnyExplorer>> explorers(scheduler.threads());
  const auto work = [&](const Block& task, const Block&, Block& total, std::vector<Block>& rest,
                        std::size_t worker) {
    if (!explorers[worker]) explorers[worker] = std::make_unique<AnyExplorer>(subdivision, unlimited);
    auto& walk = explorers[worker]->walk;
    walk.start(branch_of(task));
    constexpr std::uint64_t period = AnyExplorer::has_vertices ? 64 : 4;
    std::uint64_t count = 0;
    for (std::uint64_t steps = 1, reported = 0;; ++steps) {
      const int passed = walk.skip();
      if (passed == 0) break;
      count += passed;
      if (steps % period != 0 || !scheduler.slice_is_over(count - std::exchange(reported, count))) continue;
      while (const std::optional<Branch> branch = walk.give_away()) rest.push_back(task_of(*branch));
    }
    add_counts(total, {count});
  };
  Block total;
  scheduler.run([&] { scheduler.run_tasks({task_of(subdivision.whole()), work, add_counts}, total); });
  return total.at(0);
}

std::string identity_of(const Network& network, const Box& box) {
  std::string text = "regions\n" + Box(box.sides(network.inputs())).to_string();
  for (const Layer& layer : network.layers()) {
    text += "\nlayer";
    for (const AffineForm& neuron : layer) text += '\n' + form_text(neuron);
  }
  return text;
}

}  // namespace

std::optional<Integer> count_activation_regions(const Network& network, const Box& box, const Budget& budget,
                                                const LongRun& long_run) {
  return unless_spent([&] {
    Meter meter(budget, "regions");
    const Subdivision subdivision(network, box, {Cells::automatic});
    Scheduler scheduler(meter, long_run, [&] { return identity_of(network, box); });
    if (scheduler.is_long())
      return subdivision.roots ? count_in_slices<Explorer>(subdivision, scheduler)
                               : count_in_slices<LpExplorer>(subdivision, scheduler);
    std::vector<PerThread<std::uint64_t>> counts(meter.threads());
    explore_any(subdivision, meter, [&](auto& explorer, std::size_t worker) {
      const int passed = explorer.walk.skip();
      counts[worker].value += passed;
      return passed != 0;
    });
    Integer total;
    for (const auto& count : counts) total += count.value;
    return total;
  });
}

}  // namespace crease
