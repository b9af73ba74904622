// Families by name, and the views of an instance.
#include <algorithm>
#include <charconv>

#include "core/errors.hpp"
#include "network/affine_form.hpp"
#include "search/genome.hpp"

namespace crease {
namespace {

constexpr std::array<std::string_view, 6> family_names{"network", "invariant", "arrangement",
                                                       "points",  "histogram", "numbers"};

void require_kind(const Instance& instance, std::initializer_list<Family::Kind> kinds,
                  std::string_view view) {
  check_instance(instance);
  if (std::ranges::find(kinds, instance.family.kind) == kinds.end())
    refuse("an instance of {} has no {}", instance.family.to_string(), view);
}

std::vector<Vector> triples_of(const std::vector<Vector>& rows) {
  std::vector<Vector> triples;
  for (const Vector& row : rows) triples.emplace_back(row.begin(), row.begin() + 3);
  return triples;
}

}  // namespace

void check_family(const Family& family) {
  using enum Family::Kind;
  constexpr std::size_t most_numbers = 10'000;
  const auto& [kind, sizes] = family;
  const bool is_complete = kind == network ? sizes.size() >= 2 : sizes.size() == (kind == histogram ? 1 : 2);
  if (!is_complete || std::ranges::min(sizes) == 0) {
    refuse(
        "the families are network:2-4-4-1, invariant:M,N, arrangement:N,D, points:N,D, histogram:N and "
        "numbers:ROWS,COLUMNS, with positive sizes");
  }
  if (std::ranges::max(sizes) > most_numbers || sizes.size() > most_numbers / 10 ||
      gene_count(family) > most_numbers)
    refuse("an instance of {} has over {} numbers, too many to search", family.to_string(), most_numbers);
}

Family Family::parse(std::string_view text) {
  const std::size_t colon = std::min(text.find(':'), text.size());
  const auto* const name = std::ranges::find(family_names, text.substr(0, colon));
  Family family{static_cast<Kind>((name - family_names.begin()) % std::ssize(family_names)), {}};
  const char separator = family.kind == Kind::network ? '-' : ',';
  for (std::size_t start = colon + 1, end = 0; name != family_names.end() && start <= text.size();
       start = end + 1) {
    end = std::min(text.find(separator, start), text.size());
    if (std::from_chars(text.data() + start, text.data() + end, family.sizes.emplace_back()).ptr !=
        text.data() + end)
      family.sizes.back() = 0;
  }
  with_context(quote(text), [&] { check_family(family); });
  return family;
}

std::string Family::to_string() const {
  std::string text(family_names[static_cast<std::size_t>(kind)]);
  for (std::size_t i = 0; i < sizes.size(); ++i)
    text += (i == 0 ? ':' : kind == Kind::network ? '-' : ',') + std::to_string(sizes[i]);
  return text;
}

Network Instance::network() const {
  require_kind(*this, {Family::Kind::network, Family::Kind::invariant}, "network");
  if (family.kind == Family::Kind::invariant) {
    Vector weights;
    for (const Vector& row : rows) weights.push_back(row.at(3));
    return invariant_network(triples_of(rows), weights, family.sizes.at(1));
  }
  std::vector<Layer> layers;
  for (std::size_t l = 1, next = 0; l < family.sizes.size(); ++l) {
    for (AffineForm& neuron : layers.emplace_back(family.sizes[l])) {
      const Vector& row = rows.at(next++);
      neuron = to_form({row.begin() + 1, row.end()}, row[0]);
    }
  }
  return {family.sizes.at(0), std::move(layers)};
}

Arrangement Instance::arrangement() const {
  require_kind(*this, {Family::Kind::network, Family::Kind::invariant, Family::Kind::arrangement},
               "arrangement");
  if (family.kind == Family::Kind::invariant)
    return Arrangement::invariant(triples_of(rows), family.sizes.at(1));
  if (family.kind == Family::Kind::arrangement) return {family.sizes.at(1), rows};
  std::vector<Vector> walls;
  for (std::size_t i = 0; family.sizes.size() > 2 && i < family.sizes[1]; ++i) {
    if (std::ranges::count(std::span(rows.at(i)).subspan(1), Rational()) + 1 < std::ssize(rows[i]))
      walls.push_back(rows[i]);
  }
  return {family.sizes[0], std::move(walls)};
}

PointCloud Instance::points() const {
  require_kind(*this, {Family::Kind::points, Family::Kind::numbers}, "points");
  return PointCloud(rows);
}

Histogram Instance::histogram() const {
  require_kind(*this, {Family::Kind::histogram}, "histogram");
  return Histogram(rows);
}

}  // namespace crease
