#include "alpha/guarded.hpp"

#include <algorithm>

#include "alpha/candidates.hpp"
#include "core/errors.hpp"
#include "exact/random.hpp"

namespace crease {
namespace {

// The points lie in a cube of side `side` at `low`. The guards are a corner a whole `margin` below it in
// every coordinate, and one far along each axis from there.
std::vector<Vector> guards_for(const std::vector<Vector>& points, const Rational& radius) {
  const std::size_t dimension = points[0].size();
  Vector low = points[0];
  Rational side;
  for (std::size_t k = 0; k < dimension; ++k) {
    const auto [least, greatest] =
        std::ranges::minmax_element(points, {}, [k](const Vector& p) -> const Rational& { return p[k]; });
    low[k] = (*least)[k];
    side = std::max(side, (*greatest)[k] - low[k]);
  }
  const Rational reach = std::max(2 * radius, dimension * side);
  Rational margin = 1;
  while (reach != 0 && margin > 2 * reach) margin /= 2;
  while (margin <= reach) margin *= 2;
  for (Rational& x : low) x = (floor(x / margin) - 1) * margin;
  std::vector<Vector> guards(dimension + 1, low);
  for (std::size_t k = 0; k < dimension; ++k) guards[k + 1][k] += (3 * dimension + 1) * margin;
  return guards;
}

void check_guards(const std::vector<Vector>& guards, const std::vector<Vector>& points,
                  const Rational& radius) {
  const std::size_t dimension = points[0].size();
  const auto lifted = [](Vector point) {
    point.emplace_back(1);
    return point;
  };
  std::vector<Vector> rows;
  for (const Vector& guard : guards) rows.push_back(lifted(guard));
  if (guards.size() != dimension + 1 || guards[0].size() != dimension)
    refuse("there must be {} guards with {} coordinates", dimension + 1, dimension);
  const std::optional<Matrix> barycentric = inverse(transpose(Matrix::from_rows(rows)));
  for (const Vector& point : points) {
    if (!barycentric || std::ranges::min(*barycentric * lifted(point)) <= 0)
      refuse("the simplex of the guards must hold every point in its interior");
    for (const Vector& guard : guards) {
      if (squared_distance(point, guard) <= 4 * radius * radius)
        refuse("a guard is within twice the radius of a point");
    }
  }
}

}  // namespace

GuardedTriangulation triangulate_around(std::vector<Vector> points, const Rational& radius,
                                        std::vector<Vector> guards, std::uint64_t seed, Meter& meter) {
  if (guards.empty()) guards = guards_for(points, radius);
  check_guards(guards, points, radius);
  const std::size_t given = points.size();
  GuardedTriangulation result{std::move(points)};
  result.points.insert(result.points.end(), guards.begin(), guards.end());

  Sites sites(PointCloud(result.points), meter);
  ensure(sites.size() == result.points.size(), "the points of a guarded triangulation repeat");
  sites.frame.assign(sites.site_of_row.begin() + static_cast<std::ptrdiff_t>(given), sites.site_of_row.end());
  Random random(seed);
  for (std::size_t row = 0; row < sites.size(); ++row) result.heights.emplace_back(random.below(1 << 30));
  for (const std::size_t row : sites.first_row) sites.tie_heights.push_back(result.heights[row].numerator());

  const Candidates candidates = delaunay_candidates(sites, meter);
  const std::vector<std::vector<bool>> is_in = criticals_within(sites, candidates, radius * radius, meter);
  std::vector<Ids> cells;
  std::vector<Ids> within;
  Ids rows;
  for (std::size_t k = 1; k < candidates.skeleton.levels(); ++k) {
    for (std::size_t i = 0; i < candidates.skeleton.count(k); ++i) {
      rows.clear();
      for (const Id site : candidates.skeleton.vertices(k, i))
        rows.push_back(static_cast<Id>(sites.first_row[site]));
      if (k == sites.span) add_simplex(cells, rows);
      if (is_in[k][i]) add_simplex(within, rows);
    }
  }
  result.whole = Skeleton(sites.size(), std::move(cells), meter);
  result.alpha = Skeleton(given, std::move(within), meter);
  return result;
}

}  // namespace crease
