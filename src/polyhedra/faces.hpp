// The faces of a polytope, from nothing but which vertices lie on which of its bounding hyperplanes.
#pragma once

#include <boost/dynamic_bitset.hpp>
#include <span>
#include <vector>

#include "core/meter.hpp"

namespace crease {

using VertexSet = boost::dynamic_bitset<>;

/// The facets of `face`. `contacts` has the vertices on each bounding hyperplane; redundant ones do no harm.
[[nodiscard]] std::vector<VertexSet> facets_of(const VertexSet& face, const std::vector<VertexSet>& contacts);

/// Triangulates `face` by coning each face from its first vertex. Polytopes that order their common
/// vertices alike get the same simplices on a common face. Each simplex is in ascending order.
/// They are shown one at a time, because a cube of dimension d has d! of them.
void pulling_triangulation(const VertexSet& face, const std::vector<VertexSet>& contacts, Meter& meter,
                           const std::function<void(std::span<const std::size_t> simplex)>& visit);

[[nodiscard]] std::vector<std::size_t> members(const VertexSet& set);

}  // namespace crease
