// Ranges and distances: an affine function on a polyhedron is least at a vertex or falls along a ray.
#include <algorithm>

#include "exact/rounding.hpp"
#include "network/merge.hpp"
#include "regions/explore.hpp"

namespace crease {
namespace {

/// Looks for the least value of `sign` times one output. Ties go to the lexicographically first vertex, so
/// the answer does not depend on the order of the regions.
class LeastValue {
 public:
  LeastValue(const Subdivision& subdivision, std::size_t output, int sign)
      : subdivision_(&subdivision), output_(output), sign_(sign), row_(subdivision.chart.size() + 2) {}

  void examine(Explorer& explorer, const RowBlock& outputs) {
    untried_.resize(explorer.walk.vertices());
    for (std::size_t place = 0; place < untried_.size(); ++place) untried_[place] = place;
    while (!unbounded_) {
      const RowView excess = excess_over_best(outputs, 1);
      if (best_ && scaled_best_) {
        std::erase_if(untried_,
                      [&](std::size_t place) { return excess.certain_sign(explorer.walk.point(place)) > 0; });
      }
      if (untried_.empty()) return;
      // The most promising vertex first: once it is the best, the filter dismisses the others.
      const auto promising = std::ranges::min_element(
          untried_, {}, [&](std::size_t place) { return excess.value_at(explorer.walk.point(place)); });
      const IntegerSpan row = explorer.exact_output(output_);
      try_ray(row, explorer.walk.exact_ray(*promising));
      untried_.erase(promising);
    }
  }

  void examine(LpExplorer& explorer, const RowBlock& outputs) {
    if (unbounded_) return;
    Inequalities& cell = explorer.walk.cell();
    if (scaled_best_ && subdivision_->chart.is_bounded() &&
        cell.upper_bound(excess_over_best(outputs, -1)) < 0)
      return;
    const IntegerSpan row = explorer.exact_output(output_);
    IntegerVector objective(row.size() - 1);
    add_multiple(objective, -sign_, row);
    const std::optional<IntegerVector> ray = cell.maximise(objective);
    unbounded_ = !ray;
    if (ray) try_ray(row, *ray);
  }

  /// Whether every value within these bounds is above `best`.
  [[nodiscard]] bool is_above(const Bounds& output, const Rational& best) const {
    return (sign_ > 0 ? output.lower : -output.upper) >
           scaled_bounds(best, subdivision_->layers.back().shift[output_]).upper;
  }
  [[nodiscard]] const std::optional<Extremum>& best() const { return best_; }

  void merge(const LeastValue& other) {
    unbounded_ = unbounded_ || other.unbounded_;
    if (other.best_) offer(*other.best_);
  }

  [[nodiscard]] std::optional<Extremum> result() const {
    if (unbounded_) return std::nullopt;
    return Extremum{sign_ * best_->value, best_->at};
  }

 private:
  /// The row side * (sign * output - best). The best value goes in the first coordinate, where its own
  /// rounding and that of the subtraction add at most one rounding_unit each, relative to the two operands.
  RowView excess_over_best(const RowBlock& outputs, int side) {
    const std::size_t size = row_.size() - 2;
    const double best = scaled_best_.value_or(0);
    double norm = 0;
    for (std::size_t k = 0; k < size; ++k) {
      row_[k] = side * (sign_ * outputs.at(output_, k) - (k == 0 ? best : 0));
      norm += std::abs(row_[k]);
    }
    const double added = 2 * rounding_unit * (std::abs(best) + std::abs(outputs.at(output_, 0)));
    const Uncertainty<double> uncertainty(norm, outputs.at(output_, size) + added, size);
    row_[size] = uncertainty.slack;
    row_[size + 1] = uncertainty.gain;
    return {row_.data(), size, 1};
  }

  void try_ray(IntegerSpan row, IntegerSpan ray) {
    Integer numerator = sign_ * inner_product(ray, row);
    if (ray[0].sign() == 0) {
      unbounded_ = numerator.sign() < 0;
      return;
    }
    Rational value(std::move(numerator), ray[0] * row.back());
    if (!best_ || value <= best_->value) offer({std::move(value), subdivision_->chart.point(ray)});
  }

  void offer(Extremum candidate) {
    if (best_ && std::tie(best_->value, best_->at) <= std::tie(candidate.value, candidate.at)) return;
    best_ = std::move(candidate);
    scaled_best_ = approximate_if_moderate(best_->value, subdivision_->layers.back().shift[output_]);
  }

  const Subdivision* subdivision_;
  std::size_t output_;
  int sign_;
  bool unbounded_ = false;
  std::optional<Extremum> best_;
  std::optional<double> scaled_best_;
  std::vector<double> row_;
  std::vector<std::size_t> untried_;
};

/// With `farthest_only`, just the end that is farthest from zero, over all outputs, is sure to be exact.
std::vector<Range> ranges_of(const Network& network, const Box& box, bool farthest_only,
                             const Budget& budget) {
  if (network.depth() == 1) return ranges_of(pad(network, 2), box, farthest_only, budget);
  Meter meter(budget, "regions");
  const Subdivision subdivision(network, box, {Cells::automatic});
  const auto fresh_searches = [&] {
    std::vector<LeastValue> searches;
    for (std::size_t output = 0; output < network.outputs(); ++output) {
      for (const int sign : {1, -1}) searches.emplace_back(subdivision, output, sign);
    }
    return searches;
  };
  std::vector<std::vector<LeastValue>> by_thread(meter.threads());
  const auto step = [&](auto& explorer, std::size_t worker) {
    if (!explorer.walk.next()) return false;
    if (by_thread[worker].empty()) by_thread[worker] = fresh_searches();
    const RowBlock outputs = explorer.enter_outputs();
    for (LeastValue& search : by_thread[worker]) search.examine(explorer, outputs);
    return true;
  };
  explore_any(subdivision, meter, step, [&](const std::vector<Bounds>& outputs, std::size_t worker) {
    const std::vector<LeastValue>& searches = by_thread[worker];
    if (searches.empty()) return false;
    const auto best_of = [](const LeastValue& search) -> const Rational& { return search.best()->value; };
    const LeastValue& farthest = *std::ranges::min_element(searches, {}, best_of);
    for (std::size_t i = 0; i < searches.size(); ++i) {
      if (!searches[i].is_above(outputs[i / 2], best_of(farthest_only ? farthest : searches[i])))
        return false;
    }
    return true;
  });

  std::vector<LeastValue> overall = fresh_searches();
  for (const std::vector<LeastValue>& searches : by_thread) {
    for (std::size_t i = 0; i < searches.size(); ++i) overall[i].merge(searches[i]);
  }
  std::vector<Range> ranges;
  for (std::size_t i = 0; i < overall.size(); i += 2)
    ranges.push_back({overall[i].result(), overall[i + 1].result()});
  return ranges;
}

}  // namespace

std::optional<std::vector<Range>> range(const Network& network, const Box& box, const Budget& budget) {
  return unless_spent([&] { return ranges_of(network, box, false, budget); });
}

std::optional<Distance> distance(const Network& first, const Network& second, const Box& box,
                                 const Budget& budget) {
  return unless_spent([&] {
    Distance result;
    for (const Range& output : ranges_of(merged(difference(first, second)), box, true, budget)) {
      for (const auto& [end, sign] : {std::pair(output.min, -1), {output.max, 1}}) {
        if (!end) return Distance{};
        if (!result.greatest || sign * end->value > result.greatest->value)
          result.greatest = {sign * end->value, end->at};
      }
    }
    result.upper = result.greatest->value;
    return result;
  });
}

}  // namespace crease
