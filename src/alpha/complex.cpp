// The alpha complex at one radius. It needs no order among the radii.
#include <algorithm>

#include "alpha/candidates.hpp"

namespace crease {

std::optional<AlphaComplex> alpha_complex(const PointCloud& points, const AlphaOptions& options,
                                          const Budget& budget) {
  return unless_spent([&] {
    Meter meter(budget, "points and simplices");
    const Sites sites(points, meter);
    const Candidates candidates = candidates_for(sites, options, meter);
    const Skeleton& skeleton = candidates.skeleton;
    std::vector<std::vector<bool>> is_in = criticals_within(sites, candidates, options.squared_radius, meter);

    std::vector<std::size_t> labels = sites.first_row;
    std::ranges::sort(labels);
    Ids renumbered;
    for (const std::size_t row : sites.first_row)
      renumbered.push_back(static_cast<Id>(std::ranges::lower_bound(labels, row) - labels.begin()));
    std::vector<Ids> given;
    Ids vertices;
    for (std::size_t k = skeleton.levels(); k-- > 1;) {
      const bool is_too_high = options.homology_dimension && k - 1 > *options.homology_dimension;
      for (std::size_t i = 0; i < skeleton.count(k); ++i) {
        if (!is_in[k][i]) continue;
        if (is_too_high) {
          for (const Id facet : skeleton.facets(k, i)) is_in[k - 1][facet] = true;
          continue;
        }
        vertices.clear();
        for (const Id site : skeleton.vertices(k, i)) vertices.push_back(renumbered[site]);
        add_simplex(given, vertices);
      }
    }
    AlphaComplex result{
        ComplexAccess::make(Skeleton(sites.size(), std::move(given), meter), std::move(labels)), {}};
    for (const Id site : sites.site_of_row) result.vertex_of_row.push_back(sites.first_row[site]);
    return result;
  });
}

}  // namespace crease
