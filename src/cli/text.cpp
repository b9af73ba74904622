#include "cli/text.hpp"

namespace crease::cli {

constexpr const char* rounded_mark = " (rounded)";

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size(); start += parts.back().size() + 1) {
    parts.push_back(text.substr(start, text.find(separator, start) - start));
  }
  return parts;
}

std::string shown(const Rational& value) {
  constexpr std::size_t longest = 16;
  constexpr int digits = 12;
  const std::string exact = value.to_string();
  std::string decimal = value.to_decimal(digits);
  const bool is_exact = abs(value.numerator()) < power(10, 1000) && value.denominator() < power(10, 1000) &&
                        Rational::parse(decimal) == value;
  if (is_exact && (decimal.size() < exact.size() || exact.size() > longest)) return decimal;
  return exact.size() <= longest ? exact : decimal + rounded_mark;
}

std::string exactly(const Rational& value) {
  const std::string text = shown(value);
  return text.ends_with(rounded_mark) ? value.to_string() : text;
}

std::string shown(const Vector& point) {
  return "(" + joined(point, [](const Rational& x) { return shown(x); }) + ")";
}

std::string shown(const std::vector<std::size_t>& counts) {
  return joined(counts, [](std::size_t count) { return std::to_string(count); });
}

std::string in_full(const Vector& point) {
  return "(" + joined(point, [](const Rational& x) { return x.to_string(); }) + ")";
}

}  // namespace crease::cli
