// Whole files that are one table of numbers.
#include "core/errors.hpp"
#include "io/files.hpp"
#include "io/geometry_formats.hpp"
#include "io/table.hpp"

namespace crease {

Loaded<std::vector<Vector>> read_table(const std::string& path) {
  return with_context(path, [&] {
    Loaded<std::vector<Vector>> result;
    std::string bytes = read_bytes(path);
    if (is_npy(bytes)) {
      const NumberGrid grid = parse_npy(bytes);
      for (auto row = grid.values.begin(); row != grid.values.end(); row += std::ssize(result.value.back())) {
        result.value.emplace_back(row, row + static_cast<std::ptrdiff_t>(grid.columns));
      }
      if (result.value.empty()) refuse("the array has no rows");
      return result;
    }
    Table table(to_text(std::move(bytes)));
    table.drop_labels(result.notes);
    if (table.columns() == 0) refuse("there is no row of numbers");
    for (std::size_t row = 0; row < table.rows(); ++row) result.value.push_back(table.numbers(row));
    return result;
  });
}

void write_table(const std::string& path, const std::vector<Vector>& rows) {
  if (is_among(extension_of(path), {".npy", ".ply", ".off", ".json", ".onnx"}))
    refuse("{}: a table is written as text with commas; call it .csv", path);
  OutputFile file(path);
  for (const Vector& row : rows) {
    std::string line;
    for (const Rational& value : row) line.append(line.empty() ? "" : ",").append(value.to_string());
    file.write(line + '\n');
  }
  file.commit();
}

}  // namespace crease
