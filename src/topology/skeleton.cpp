#include "topology/skeleton.hpp"

#include <algorithm>
#include <numeric>

#include "core/errors.hpp"

namespace crease {
namespace {

/// The entries of one level, with repeats: each facet of each simplex above, and then the given simplices.
class Entries {
 public:
  Entries(std::size_t k, const Ids& above, const Ids& given)
      : k_(static_cast<Id>(k)), above_(&above), given_(&given) {
    if (above.size() + given.size() >= no_id) refuse("the complex has too many simplices of dimension {}", k);
  }

  struct View {
    const Id* vertices;
    Id omitted;
    Id operator[](Id j) const { return vertices[j + (j >= omitted ? 1 : 0)]; }
  };

  [[nodiscard]] Id size() const { return static_cast<Id>(above_->size() + given_->size() / (k_ + 1)); }
  [[nodiscard]] View operator[](Id entry) const {
    if (entry >= above_->size()) return {&(*given_)[(entry - above_->size()) * (k_ + 1)], no_id};
    const Id omitted = entry % (k_ + 2);
    return {&(*above_)[entry - omitted], omitted};
  }

  /// Compares from vertex 3 on.
  [[nodiscard]] bool has_lesser_tail(Id first, Id second) const {
    for (Id j = 3; j <= k_; ++j) {
      if ((*this)[first][j] != (*this)[second][j]) return (*this)[first][j] < (*this)[second][j];
    }
    return false;
  }

 private:
  Id k_;
  const Ids* above_;
  const Ids* given_;
};

}  // namespace

Skeleton::Skeleton(std::size_t vertex_count, std::vector<Ids> given, Meter& meter) {
  if (vertex_count == 0) return;
  while (!given.empty() && given.back().empty()) given.pop_back();
  vertices_.resize(std::max<std::size_t>(given.size(), 1));
  facets_.resize(levels());
  for (std::size_t k = levels(); k-- > 1;) build_level(k, std::exchange(given[k], {}), vertex_count, meter);
  vertices_[0].resize(vertex_count);
  std::iota(vertices_[0].begin(), vertices_[0].end(), 0);
  if (levels() == 1) return;
  facets_[1] = vertices_[1];
  for (std::size_t at = 0; at < facets_[1].size(); at += 2) std::swap(facets_[1][at], facets_[1][at + 1]);
}

// Sorts the entries into buckets by their first vertex, and then each bucket, which is small, by the rest.
void Skeleton::build_level(std::size_t k, const Ids& given, std::size_t vertex_count, Meter& meter) {
  const Ids nothing;
  const Ids& above = k + 1 < levels() ? vertices_[k + 1] : nothing;
  const Entries entries(k, above, given);
  Ids ends(vertex_count + 1);
  for (Id entry = 0; entry < entries.size(); ++entry) ++ends[entries[entry][0] + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  Ids bucketed(entries.size());
  for (Id entry = 0; entry < entries.size(); ++entry) bucketed[ends[entries[entry][0]]++] = entry;

  Ids found_at(above.size());
  Ids& level = vertices_[k];
  level.reserve(given.size() +
                above.size() * 21 / 40 * (k + 1));  // in a manifold, a facet has two cofaces or more
  using Keyed = std::pair<std::uint64_t, Id>;
  const auto is_less = [&](const Keyed& a, const Keyed& b) {
    return a.first != b.first ? a.first < b.first : k > 2 && entries.has_lesser_tail(a.second, b.second);
  };
  std::vector<Keyed> bucket;
  Pacer pacer(meter, 1024);
  Id places = 0;
  for (std::size_t first = 0, at = 0; first < vertex_count; ++first) {
    pacer.step(0);
    for (bucket.clear(); at < ends[first]; ++at) {
      const Entries::View simplex = entries[bucketed[at]];
      bucket.emplace_back(std::uint64_t{simplex[1]} << 32 | (k > 1 ? simplex[2] : 0), bucketed[at]);
    }
    std::sort(bucket.begin(), bucket.end(), is_less);
    for (std::size_t i = 0; i < bucket.size(); ++i) {
      const Id entry = bucket[i].second;
      if (i == 0 || is_less(bucket[i - 1], bucket[i])) {
        const Entries::View simplex = entries[entry];
        for (Id j = 0; j <= k; ++j) level.push_back(simplex[j]);
        ++places;
      }
      if (entry < found_at.size()) found_at[entry] = places - 1;
    }
  }
  if (k + 1 < levels()) facets_[k + 1] = std::move(found_at);
}

std::optional<Id> Skeleton::find(std::span<const Id> ascending) const {
  const std::size_t k = ascending.size() - 1;
  std::size_t place = 0;
  for (std::size_t end = count(k); place < end;) {
    const std::size_t middle = (place + end) / 2;
    if (std::ranges::lexicographical_compare(vertices(k, middle), ascending)) {
      place = middle + 1;
    } else {
      end = middle;
    }
  }
  if (place == count(k) || !std::ranges::equal(vertices(k, place), ascending)) return std::nullopt;
  return static_cast<Id>(place);
}

void add_simplex(std::vector<Ids>& given, std::span<const Id> vertices) {
  if (given.size() < vertices.size()) given.resize(vertices.size());
  Ids& list = given[vertices.size() - 1];
  const auto added = list.insert(list.end(), vertices.begin(), vertices.end());
  std::sort(added, list.end());
}

std::vector<Ids> maximal_simplices(const Skeleton& skeleton) {
  std::vector<Ids> maximal(skeleton.levels());
  for (std::size_t k = 0; k < skeleton.levels(); ++k) {
    std::vector<bool> is_face(skeleton.count(k));
    for (std::size_t i = 0; i < skeleton.count(k + 1); ++i) {
      for (const Id facet : skeleton.facets(k + 1, i)) is_face[facet] = true;
    }
    for (Id i = 0; i < is_face.size(); ++i) {
      if (!is_face[i]) maximal[k].push_back(i);
    }
  }
  return maximal;
}

std::vector<Ids> stars_of(const Skeleton& skeleton) {
  const std::size_t top = skeleton.levels() - 1;
  std::vector<Ids> stars(skeleton.count(0));
  for (Id cell = 0; cell < skeleton.count(top); ++cell) {
    for (const Id vertex : skeleton.vertices(top, cell)) stars[vertex].push_back(cell);
  }
  return stars;
}

Ids cells_around(const Skeleton& skeleton, const std::vector<Ids>& stars, std::span<const Id> face) {
  Ids cells;
  for (const Id cell : stars[face[0]]) {
    if (std::ranges::includes(skeleton.vertices(skeleton.levels() - 1, cell), face)) cells.push_back(cell);
  }
  return cells;
}

}  // namespace crease
