#include "regions/pruner.hpp"

#include <algorithm>

#include "exact/rounding.hpp"

namespace crease {
namespace {

/// A bound costs as much as dozens of splits. So at each level the pause between attempts grows with each
/// failure, and ends at a success.
class Schedule {
 public:
  explicit Schedule(std::size_t levels) : levels_(levels) {}

  template <class Attempt>
  bool run(std::size_t level, Attempt attempt) {
    constexpr std::size_t longest_pause = 256;
    auto& [waited, failures] = levels_[level];
    if (waited++ < std::min(failures / 2, longest_pause)) return false;
    waited = 0;
    const bool is_pruned = attempt();
    failures = is_pruned ? failures / 2 : std::min(failures + 1, 2 * longest_pause);
    return is_pruned;
  }

 private:
  std::vector<std::pair<std::size_t, std::size_t>> levels_;
};

// A vertex stands for v*/v*_0, whose coordinates are within [-1, 1]. Each is within 2r/v_0 of v/v_0.
class VertexExtent {
 public:
  VertexExtent(Walk& walk, std::size_t size) : walk_(&walk), size_(size) {}

  /// False if a vertex is known too poorly.
  bool load() {
    count_ = walk_->vertices();
    coordinates_.resize(count_ * size_);
    radius_ = 0;
    for (std::size_t place = 0; place < count_; ++place) {
      const double* const point = walk_->point(place);
      if (!(point[0] > 16 * point[size_])) return false;
      radius_ = std::max(radius_, 2 * point[size_] / point[0]);
      for (std::size_t k = 0; k < size_; ++k) coordinates_[place * size_ + k] = point[k] / point[0];
    }
    radius_ += 4 * summation_error(size_);
    return true;
  }

  void sharpen(const RowBlock& rows, const std::vector<bool>& is_wanted, std::vector<Bounds>& bounds) {
    row_.resize(size_);
    for (std::size_t j = 0; j < rows.count; ++j) {
      if (!is_wanted[j]) continue;
      double norm = 0;
      for (std::size_t k = 0; k < size_; ++k) norm += std::abs(row_[k] = rows.at(j, k));
      Bounds found{HUGE_VAL, -HUGE_VAL};
      for (std::size_t place = 0; place < count_; ++place) {
        double value = 0;
        for (std::size_t k = 0; k < size_; ++k) value += row_[k] * coordinates_[place * size_ + k];
        found = {std::min(found.lower, value), std::max(found.upper, value)};
      }
      const double error = inflated(radius_ * norm);
      bounds[j] = {found.lower - error, found.upper + error};
    }
  }

 private:
  Walk* walk_;
  std::size_t size_;
  std::size_t count_ = 0;
  double radius_ = 0;
  std::vector<double> coordinates_;
  std::vector<double> row_;
};

class ProgrammeExtent {
 public:
  ProgrammeExtent(LpWalk& walk, std::size_t size) : walk_(&walk), size_(size), row_(size + 2) {}

  static bool load() { return true; }

  void sharpen(const RowBlock& rows, const std::vector<bool>& is_wanted, std::vector<Bounds>& bounds) {
    const auto greatest = [&](std::size_t j, int sign) {
      double norm = 0;
      for (std::size_t k = 0; k < size_; ++k) norm += std::abs(row_[k] = sign * rows.at(j, k));
      row_[size_ + 1] = inflated(norm);
      return walk_->cell().upper_bound({row_.data(), size_, 1});
    };
    for (std::size_t j = 0; j < rows.count; ++j) {
      if (is_wanted[j]) bounds[j] = {-greatest(j, -1), greatest(j, 1)};
    }
  }

 private:
  LpWalk* walk_;
  std::size_t size_;
  std::vector<double> row_;
};

template <class Extent, class AnyExplorer>
Pruning pruning_by(AnyExplorer& explorer, const Subdivision& subdivision, const IsIrrelevant& is_irrelevant,
                   std::size_t worker) {
  const std::size_t size = subdivision.chart.size();
  return [&explorer, &is_irrelevant, worker, extent = Extent(explorer.walk, size),
          relaxation = Relaxation(subdivision.layers, size),
          schedule = Schedule(explorer.maps.levels())](std::size_t level) mutable {
    return schedule.run(level, [&] {
      const auto sharpen = [&](const RowBlock& rows, const std::vector<bool>& is_wanted,
                               std::vector<Bounds>& bounds) { extent.sharpen(rows, is_wanted, bounds); };
      return extent.load() &&
             is_irrelevant(relaxation.outputs(level, explorer.maps.rows(level), sharpen), worker);
    });
  };
}

}  // namespace

Pruning pruning_for(Explorer& explorer, const Subdivision& subdivision, const IsIrrelevant& is_irrelevant,
                    std::size_t worker) {
  return pruning_by<VertexExtent>(explorer, subdivision, is_irrelevant, worker);
}

Pruning pruning_for(LpExplorer& explorer, const Subdivision& subdivision, const IsIrrelevant& is_irrelevant,
                    std::size_t worker) {
  return pruning_by<ProgrammeExtent>(explorer, subdivision, is_irrelevant, worker);
}

Bounds scaled_bounds(const Rational& value, long shift) {
  const std::optional<double> rounded = approximate_if_moderate(value, shift);
  if (!rounded) return {-HUGE_VAL, HUGE_VAL};
  const double error = inflated(2 * rounding_unit * std::abs(*rounded));
  return {*rounded - error, *rounded + error};
}

}  // namespace crease
