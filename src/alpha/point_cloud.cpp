// The public container of points.
#include "core/errors.hpp"
#include "crease/alpha.hpp"

namespace crease {

PointCloud::PointCloud(const std::vector<Vector>& points)
    : dimension_(points.empty() ? 0 : points[0].size()) {
  for (std::size_t row = 0; row < points.size(); ++row) {
    if (points[row].size() != dimension_ || dimension_ == 0) {
      refuse("point {} has {} coordinates, and point 1 has {}", row + 1, points[row].size(), dimension_);
    }
    coordinates_.insert(coordinates_.end(), points[row].begin(), points[row].end());
  }
}

PointCloud::PointCloud(std::size_t dimension, Vector coordinates)
    : dimension_(dimension), coordinates_(std::move(coordinates)) {
  if (size() * dimension_ != coordinates_.size())
    refuse("{} coordinates do not make points of R^{}", coordinates_.size(), dimension_);
}

std::span<const Rational> PointCloud::operator[](std::size_t row) const {
  if (row >= coordinates_.size() || (row + 1) * dimension_ > coordinates_.size())
    refuse("a cloud of {} points has no row {}", size(), row);
  return std::span(coordinates_).subspan(row * dimension_, dimension_);
}

}  // namespace crease
