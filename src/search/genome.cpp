#include "search/genome.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/errors.hpp"

namespace crease {
namespace {

using enum Family::Kind;

constexpr std::int64_t largest_gene = 1 << 24;

/// Runs of rows, as their number and their length.
std::vector<std::pair<std::size_t, std::size_t>> layout_of(const Family& family) {
  const auto& [kind, sizes] = family;
  if (kind == histogram) return {{sizes[0], sizes[0]}};
  if (kind != network) return {{sizes[0], kind == invariant ? 4 : sizes[1] + (kind == arrangement ? 1 : 0)}};
  std::vector<std::pair<std::size_t, std::size_t>> runs;
  for (std::size_t l = 1; l < sizes.size(); ++l) runs.emplace_back(sizes[l], sizes[l - 1] + 1);
  return runs;
}

std::int64_t greatest_in(std::span<const std::int64_t> row) {
  std::int64_t greatest = 0;
  for (const std::int64_t gene : row) greatest = std::max(greatest, std::abs(gene));
  return greatest;
}

/// Times share/8, to the nearest whole number, and towards zero on a tie.
void scale_down(std::int64_t& gene, int share) { gene = (gene * share + (gene < 0 ? -3 : 3)) / 8; }

}  // namespace

void check_instance(const Instance& instance) {
  check_family(instance.family);
  std::vector<std::size_t> lengths;
  for (const auto& [count, length] : layout_of(instance.family)) lengths.insert(lengths.end(), count, length);
  if (!std::ranges::equal(instance.rows, lengths, {}, &Vector::size))
    refuse("the rows of an instance do not fit its family, {}", instance.family.to_string());
}

std::size_t gene_count(const Family& family) {
  std::size_t total = 0;
  for (const auto& [count, length] : layout_of(family)) total += count * length;
  return total;
}

std::vector<std::size_t> variable_sizes(const Family& family) {
  std::vector<std::size_t> places(family.kind == network ? family.sizes.size() - 2 : 1);
  std::iota(places.begin(), places.end(), family.kind == network ? 1 : 0);
  return places;
}

Genome::Genome(Family family) : shape(std::move(family)) {
  for (const auto& [count, length] : layout_of(shape)) rows.insert(rows.end(), count, Row(length));
}

Genome::Genome(Family family, std::int64_t magnitude, Random& random) : Genome(std::move(family)) {
  for (Row& row : rows) {
    for (std::int64_t& gene : row) gene = random.between(-magnitude, magnitude);
  }
  if (has_divisor()) divisor = random.between(std::max<std::int64_t>(1, magnitude / 8), magnitude);
}

Genome::Genome(const Family& family, BlockReader& words) : shape{family.kind, words.block()} {
  check_family(shape);
  *this = Genome(shape);
  divisor = std::clamp<std::int64_t>(static_cast<std::int64_t>(words.word()), 1, largest_gene);
  for (Row& row : rows) {
    for (std::int64_t& gene : row)
      gene = std::clamp(static_cast<std::int64_t>(words.word()), -largest_gene, largest_gene);
  }
}

void Genome::put(Block& target) const {
  put_block(target, shape.sizes);
  target.push_back(divisor);
  for (const Row& row : rows) target.insert(target.end(), row.begin(), row.end());
}

bool Genome::has_divisor() const { return shape.kind == points || shape.kind == numbers; }

std::optional<Instance> Genome::instance(const Budget& budget) const {
  Instance result{shape, {}, budget};
  bool is_blank = true;
  for (const Row& row : rows) {
    if (shape.kind == arrangement && greatest_in(std::span(row).subspan(1)) == 0) return std::nullopt;
    if (shape.kind == invariant && (shape.sizes[1] == 1 ? row[0] + row[1] == 0 : row[0] == 0 && row[1] == 0))
      return std::nullopt;
    is_blank = is_blank && greatest_in(row) == 0;
    Vector& values = result.rows.emplace_back();
    for (const std::int64_t gene : row)
      values.emplace_back(shape.kind == histogram ? std::abs(gene) : gene, divisor);
  }
  return shape.kind == histogram && is_blank ? std::nullopt : std::optional(std::move(result));
}

// Steps come in all sizes, because what matters is often a narrow range near the present value.
void Genome::mutate(Random& random) {
  Row& row = rows[random.below(rows.size())];
  const std::int64_t size = std::max<std::int64_t>(greatest_in(row), 1);
  const std::int64_t step = std::max<std::int64_t>(
      size >> random.below(std::min<std::size_t>(8, std::bit_width<std::uint64_t>(size))), 1);
  const std::size_t move = random.below(20);
  if (move < 8) {
    row[random.below(row.size())] += random.between(1, step) * (move % 2 == 0 ? 1 : -1);
  } else if (move < 14) {
    for (std::int64_t& gene : row) gene += random.between(-step, step);
  } else if (move < 16) {
    for (std::int64_t& gene : row) gene = random.between(-size, size);
  } else if (move < 17) {
    for (std::int64_t& gene : row) gene = -gene;
  } else if (move < 19) {
    const Row other = rows[random.below(rows.size())];
    const int sign = move % 2 == 0 ? 1 : -1;
    const std::int64_t noise = random.below(4) == 0 ? 0 : greatest_in(other) >> random.between(3, 9);
    for (std::size_t k = 0; k < row.size() && other.size() == row.size(); ++k)
      row[k] = sign * other[k] + random.between(-noise, noise);
  } else if (has_divisor()) {
    divisor = std::clamp<std::int64_t>(divisor + random.between(-divisor / 4 - 1, divisor / 4 + 1), 1,
                                       largest_gene);
  } else {
    row[random.below(row.size())] = 0;
  }
  for (std::int64_t& gene : row) gene = std::clamp(gene, -largest_gene, largest_gene);
}

Genome Genome::without(std::size_t place, std::size_t member) const {
  Genome smaller = *this;
  std::size_t first = 0;
  for (std::size_t l = 1; l < place; ++l) first += shape.sizes[l];
  smaller.rows.erase(smaller.rows.begin() + static_cast<std::ptrdiff_t>(first + member));
  const std::size_t left = --smaller.shape.sizes[place];
  const std::size_t readers = shape.kind == network     ? shape.sizes[place + 1]
                              : shape.kind == histogram ? left
                                                        : 0;
  for (std::size_t i = 0; i < readers; ++i) {
    Row& row = smaller.rows[shape.kind == network ? first + left + i : i];
    row.erase(row.begin() + static_cast<std::ptrdiff_t>(member + (shape.kind == network ? 1 : 0)));
  }
  return smaller;
}

// Each change removes a row, or lowers the sum of the sizes, or keeps it and removes a minus. So shrinking
// ends.
bool Genome::simplify(const std::function<bool(const Genome&)>& accept, std::size_t& start) const {
  std::vector<std::function<void(Genome&)>> changes;
  for (const std::size_t place : variable_sizes(shape)) {
    for (std::size_t member = 0; shape.sizes[place] > 1 && member < shape.sizes[place]; ++member)
      changes.emplace_back([=](Genome& genome) { genome = genome.without(place, member); });
  }
  changes.emplace_back([](Genome& genome) { genome.divisor = 1; });
  changes.emplace_back([](Genome& genome) { genome.divisor -= genome.divisor > 1 ? 1 : 0; });
  for (const int share : {1, 4, 6, 7}) {
    changes.emplace_back([=](Genome& genome) {
      for (Row& row : genome.rows)
        std::ranges::for_each(row, [=](std::int64_t& gene) { scale_down(gene, share); });
      scale_down(genome.divisor, share);
      genome.divisor = std::max<std::int64_t>(genome.divisor, 1);
    });
    for (std::size_t i = 0; i < rows.size(); ++i)
      changes.emplace_back([=](Genome& genome) {
        std::ranges::for_each(genome.rows[i], [=](std::int64_t& gene) { scale_down(gene, share); });
      });
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t k = 0; k < rows[i].size(); ++k) {
      const std::int64_t gene = rows[i][k];
      for (const std::int64_t value : {std::int64_t{0}, gene / 2, gene - gene / 16,
                                       gene - (gene > 0   ? 1
                                               : gene < 0 ? -1
                                                          : 0),
                                       std::abs(gene)})
        changes.emplace_back([=](Genome& genome) { genome.rows[i][k] = value; });
    }
  }
  for (std::size_t tried = 0; tried < changes.size(); ++tried, ++start) {
    Genome changed = *this;
    changes[start %= changes.size()](changed);
    if ((changed.rows != rows || changed.divisor != divisor) && accept(changed)) return true;
  }
  return false;
}

}  // namespace crease
