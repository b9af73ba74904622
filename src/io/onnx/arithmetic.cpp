// The affine operators of ONNX, and reductions.
#include <algorithm>

#include "core/errors.hpp"
#include "io/onnx/node.hpp"
#include "network/affine_form.hpp"

namespace crease::onnx_import {
namespace {

/// Before opset 7 the second operand could be lined up with a given axis instead of the last.
Tensor binary(const Node& node,
              const std::function<AffineForm(const AffineForm&, const AffineForm&)>& combine) {
  const Tensor& a = node.input(0);
  if (node.parameter("axis") == nullptr) return elementwise(a, node.input(1), combine);
  Shape shape = node.input(1).shape;
  shape.resize(std::max(shape.size(), a.rank() - from_start(node.integer("axis", 0), a.rank())), 1);
  return elementwise(a, reshaped(node.input(1), shape), combine);
}

Tensor add(const Node& node) {
  return binary(node, [](const AffineForm& a, const AffineForm& b) { return combined(a, 1, b); });
}

Tensor subtract(const Node& node) {
  return binary(node, [](const AffineForm& a, const AffineForm& b) { return combined(a, -1, b); });
}

Tensor multiply(const Node& node) {
  return binary(node, [](const AffineForm& a, const AffineForm& b) {
    AffineForm product;
    add_product(product, a, b);
    return product;
  });
}

Tensor divide(const Node& node) {
  return binary(node, [&](const AffineForm& a, const AffineForm& b) {
    if (!b.terms.empty())
      refuse("it divides by a value that depends on the input, which is not piecewise linear");
    AffineForm quotient = scaled(1 / b.bias, a);
    const bool is_whole = a.terms.empty() && a.bias.denominator() == 1 && b.bias.denominator() == 1;
    if (is_whole && node.input(0).integral && node.input(1).integral)
      quotient.bias = a.bias.numerator() / b.bias.numerator();
    return quotient;
  });
}

Tensor negate(const Node& node) {
  return generate(node.input(0).shape, [&](const Index& index) { return scaled(-1, node.input(0)[index]); });
}

/// Multiplies the matrices in the last two axes, each transposed on request, and broadcasts the other axes.
Tensor matrix_product(const Tensor& a, bool transpose_a, const Tensor& b, bool transpose_b) {
  const std::size_t inner = a.shape[a.rank() - (transpose_a ? 2 : 1)];
  if (inner != b.shape[b.rank() - (transpose_b ? 1 : 2)]) {
    refuse("cannot multiply shapes {} and {}", to_string(a.shape), to_string(b.shape));
  }
  Shape shape = broadcast_shape({a.shape.begin(), a.shape.end() - 2}, {b.shape.begin(), b.shape.end() - 2});
  shape.push_back(a.shape[a.rank() - (transpose_a ? 1 : 2)]);
  shape.push_back(b.shape[b.rank() - (transpose_b ? 2 : 1)]);
  const std::size_t last = shape.size() - 1;
  return generate(shape, [&](const Index& index) {
    Index in_a = index;
    Index in_b = index;
    if (transpose_a) in_a[last] = index[last - 1];
    if (transpose_b) in_b[last - 1] = index[last];
    AffineForm sum;
    for (std::size_t k = 0; k < inner; ++k) {
      in_a[transpose_a ? last - 1 : last] = in_b[transpose_b ? last : last - 1] = k;
      add_product(sum, broadcast_entry(a, in_a), broadcast_entry(b, in_b));
    }
    return sum;
  });
}

Tensor mat_mul(const Node& node) {
  const Tensor& a = node.input(0);
  const Tensor& b = node.input(1);
  if (a.rank() == 0 || b.rank() == 0) refuse("a scalar is not a matrix");
  const Tensor row = a.rank() == 1 ? reshaped(a, {1, a.shape[0]}) : Tensor();
  const Tensor column = b.rank() == 1 ? reshaped(b, {b.shape[0], 1}) : Tensor();
  Tensor product = matrix_product(a.rank() == 1 ? row : a, false, b.rank() == 1 ? column : b, false);
  if (a.rank() == 1) product.shape.erase(product.shape.end() - 2);
  if (b.rank() == 1) product.shape.pop_back();
  return product;
}

Tensor gemm(const Node& node) {
  // Old exporters apply Gemm to a tensor of any rank, and mean its flattening.
  Tensor a = node.input(0);
  if (a.rank() != 2) {
    const std::size_t rows = a.rank() > 2 ? std::max<std::size_t>(a.shape[0], 1) : 1;
    a = reshaped(a, {rows, a.values.size() / rows});
  }
  if (node.input(1).rank() != 2)
    refuse("input 2 has shape {}, and must be a matrix", to_string(node.input(1).shape));
  const Tensor product =
      matrix_product(a, node.integer("transA", 0) != 0, node.input(1), node.integer("transB", 0) != 0);
  const Tensor offset = node.has_input(2) ? node.input(2) : scalar(0);
  if (element_count(broadcast_shape(product.shape, offset.shape)) != product.values.size()) {
    refuse("a bias of shape {} does not fit a product of shape {}", to_string(offset.shape),
           to_string(product.shape));
  }
  const Rational alpha = node.real("alpha", 1);
  const Rational beta = node.real("beta", 1);
  return elementwise(product, offset, [&](const AffineForm& x, const AffineForm& c) {
    return combined(alpha == 1 ? x : scaled(alpha, x), beta, c);
  });
}

Rational nearest_double_to_root(const Rational& square) {
  for (unsigned bits = Enclosure::default_bits;; bits *= 2) {
    const Enclosure exact = root(Enclosure(square), 2, bits);
    if (exact.lower().to_double() == exact.upper().to_double())
      return Rational::from_double(exact.lower().to_double());
  }
}

Tensor batch_normalization(const Node& node) {
  if (node.integer("training_mode", 0) != 0) refuse("in training mode it is not piecewise linear");
  const Tensor& x = node.input(0);
  const std::size_t channels = x.rank() > 1 ? x.shape[1] : 1;
  const auto statistic = [&](std::size_t position, std::size_t channel) -> const Rational& {
    const Tensor& given = node.constant_input(position);
    if (given.values.size() != channels)
      refuse("input {} must have one value for each of {} channels", position + 1, channels);
    return given.values[channel].bias;
  };
  const Rational epsilon = node.real("epsilon", Rational::from_double(1e-5F));  // the specification's default
  Vector gains;
  for (std::size_t c = 0; c < channels; ++c) {
    const Rational variance = statistic(4, c) + epsilon;
    if (variance.sign() <= 0) refuse("variance + epsilon is not positive in channel {}", c);
    gains.push_back(statistic(1, c) * nearest_double_to_root(1 / variance));
  }
  node.notes->emplace_back(
      "1/sqrt(variance + epsilon) was rounded to the nearest float64; results are about the rounded network");
  return generate(x.shape, [&](const Index& index) {
    const std::size_t c = x.rank() > 1 ? index[1] : 0;
    return combined({{}, statistic(2, c) - gains[c] * statistic(3, c)}, gains[c], x[index]);
  });
}

template <Reduction Combine>
Tensor across_inputs(const Node& node) {
  Shape shape = node.input(0).shape;
  for (std::size_t i = 1; i < node.inputs.size(); ++i) shape = broadcast_shape(shape, node.input(i).shape);
  return generate(shape, [&](const Index& index) {
    Layer entries;
    for (const Tensor* input : node.inputs) entries.push_back(broadcast_entry(*input, index));
    return Combine(node, entries);
  });
}

template <Reduction Combine>
Tensor across_axes(const Node& node) {
  const Tensor& x = node.input(0);
  const Integers axes = node.integers("axes", 1).value_or(Integers());
  if (axes.empty() && node.integer("noop_with_empty_axes", 0) != 0) return x;
  const bool spatial = node.operation.starts_with("Global");
  std::vector<bool> reduced(x.rank(), axes.empty());
  for (const std::int64_t axis : axes) reduced[from_start(axis, x.rank())] = true;
  Shape kept = x.shape;
  Shape gone(x.rank(), 1);
  Shape result_shape;
  for (std::size_t axis = 0; axis < x.rank(); ++axis) {
    if (reduced[axis] && (!spatial || axis >= 2)) std::swap(kept[axis], gone[axis]);
    if (!reduced[axis] || node.integer("keepdims", 1) != 0) result_shape.push_back(kept[axis]);
  }
  return reshaped(generate(kept,
                           [&](const Index& outer) {
                             Layer entries;
                             for_each_index(gone, [&](Index index) {
                               std::ranges::transform(index, outer, index.begin(), std::plus());
                               entries.push_back(x[index]);
                             });
                             return Combine(node, entries);
                           }),
                  result_shape);
}

}  // namespace

AffineForm total_of(const Node& /*node*/, std::span<const AffineForm> entries) {
  AffineForm total;
  for (const AffineForm& entry : entries) add_scaled(total, 1, entry);
  return total;
}

AffineForm mean_of(const Node& node, std::span<const AffineForm> entries) {
  return scaled(Rational(1, entries.size()), total_of(node, entries));
}

Operators arithmetic_operators() {
  return {{"Add", add},
          {"Sub", subtract},
          {"Mul", multiply},
          {"Div", divide},
          {"Neg", negate},
          {"MatMul", mat_mul},
          {"Gemm", gemm},
          {"BatchNormalization", batch_normalization},
          {"Sum", across_inputs<total_of>},
          {"Mean", across_inputs<mean_of>},
          {"Max", across_inputs<greatest_of>},
          {"Min", across_inputs<least_of>},
          {"ReduceSum", across_axes<total_of>},
          {"ReduceMean", across_axes<mean_of>},
          {"ReduceMax", across_axes<greatest_of>},
          {"ReduceMin", across_axes<least_of>},
          {"GlobalAveragePool", across_axes<mean_of>},
          {"GlobalMaxPool", across_axes<greatest_of>}};
}

}  // namespace crease::onnx_import
