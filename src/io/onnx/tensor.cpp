#include "io/onnx/tensor.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "network/affine_form.hpp"

namespace crease::onnx_import {

const AffineForm& Tensor::operator[](const Index& index) const {
  std::size_t offset = 0;
  for (std::size_t axis = 0; axis < rank(); ++axis) offset = offset * shape[axis] + index[axis];
  return values[offset];
}

std::string to_string(const Shape& shape) {
  std::string text;
  for (const std::size_t length : shape) text += (text.empty() ? "" : ", ") + std::to_string(length);
  return "[" + text + "]";
}

std::size_t element_count(const Shape& shape) {
  std::size_t count = 1;
  for (const std::size_t length : shape) {
    if (length > most_elements || (count *= length) > most_elements) {
      refuse("a tensor of shape {} is beyond the limit of {} entries", to_string(shape), most_elements);
    }
  }
  return count;
}

void for_each_index(const Shape& shape, const std::function<void(const Index&)>& visit) {
  Index index(shape.size());
  for (std::size_t left = element_count(shape); left > 0; --left) {
    visit(index);
    for (std::size_t axis = shape.size(); axis-- > 0 && ++index[axis] == shape[axis];) index[axis] = 0;
  }
}

Tensor generate(Shape shape, const std::function<AffineForm(const Index&)>& entry) {
  Tensor result{.shape = std::move(shape)};
  result.values.reserve(element_count(result.shape));
  for_each_index(result.shape, [&](const Index& index) { tidy(result.values.emplace_back(entry(index))); });
  return result;
}

Tensor scalar(Rational value) { return {.values = {{{}, std::move(value)}}}; }

Tensor reshaped(Tensor tensor, Shape shape) {
  if (element_count(shape) != tensor.values.size()) {
    refuse("cannot give shape {} to a tensor of shape {}", to_string(shape), to_string(tensor.shape));
  }
  tensor.shape = std::move(shape);
  return tensor;
}

Tensor transposed(const Tensor& tensor, const Index& order) {
  Shape shape;
  for (const std::size_t axis : order) shape.push_back(tensor.shape[axis]);
  Index source(order.size());
  return generate(shape, [&](const Index& index) {
    for (std::size_t i = 0; i < order.size(); ++i) source[order[i]] = index[i];
    return tensor[source];
  });
}

Shape broadcast_shape(const Shape& a, const Shape& b) {
  if (a.size() < b.size()) return broadcast_shape(b, a);
  Shape result = a;
  for (std::size_t i = 0; i < b.size(); ++i) {
    std::size_t& length = result[a.size() - b.size() + i];
    if (length != b[i] && length != 1 && b[i] != 1)
      refuse("shapes {} and {} do not match", to_string(a), to_string(b));
    if (length == 1) length = b[i];
  }
  return result;
}

const AffineForm& broadcast_entry(const Tensor& tensor, const Index& index) {
  std::size_t offset = 0;
  for (std::size_t axis = 0; axis < tensor.rank(); ++axis) {
    const std::size_t length = tensor.shape[axis];
    offset = offset * length + (length == 1 ? 0 : index[index.size() - tensor.rank() + axis]);
  }
  return tensor.values[offset];
}

Tensor elementwise(const Tensor& a, const Tensor& b,
                   const std::function<AffineForm(const AffineForm&, const AffineForm&)>& combine) {
  return generate(broadcast_shape(a.shape, b.shape), [&](const Index& index) {
    return combine(broadcast_entry(a, index), broadcast_entry(b, index));
  });
}

void add_product(AffineForm& sum, const AffineForm& a, const AffineForm& b) {
  if (!a.terms.empty() && !b.terms.empty()) {
    refuse("it multiplies two values that depend on the input, which is not piecewise linear");
  }
  a.terms.empty() ? add_scaled(sum, a.bias, b) : add_scaled(sum, b.bias, a);
}

}  // namespace crease::onnx_import
