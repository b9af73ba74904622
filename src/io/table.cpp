#include "io/table.hpp"

#include <algorithm>
#include <array>

#include "core/errors.hpp"
#include "exact/decimal.hpp"
#include "io/files.hpp"

namespace crease {
namespace {

constexpr std::size_t none = std::string_view::npos;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool is_blank(char c) { return c == ' ' || c == '\t'; }

/// Such as #DIV/0!, which must fail and not pass for a comment.
bool starts_with_spreadsheet_error(std::string_view text) {
  constexpr std::array<std::string_view, 8> errors{"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",
                                                   "#NUM!", "#NAME?",  "#NULL!",  "#SPILL!"};
  return text.starts_with('#') &&
         std::ranges::any_of(errors, [&](std::string_view error) { return text.starts_with(error); });
}

std::string_view without_comment(std::string_view line) {
  const std::string_view content = trimmed(line);
  if (content.starts_with('%') || content.starts_with("//") || content.starts_with("sep=")) return {};
  if (content.starts_with('#') && !starts_with_spreadsheet_error(content)) return {};
  bool quoted = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    quoted = quoted != (line[at] == '"');
    if (quoted || !is_blank(line[at])) continue;
    if (line.substr(at + 1).starts_with("# ") || line.substr(at + 1).starts_with("//"))
      return line.substr(0, at);
  }
  return line;
}

/// What most rows of several numbers use, judged on an even sample. A space stands for any white space.
char separator_of(std::span<const std::string_view> lines) {
  constexpr std::size_t sample = 200;
  std::array<std::size_t, 256> lines_with{};
  std::size_t judged = 0;
  for (std::size_t i = 0; i < lines.size(); i += 1 + lines.size() / sample) {
    std::string_view line = trimmed(lines[i]);
    if (line.find(';') + 1 == line.size()) line.remove_suffix(1);  // it only ends the row
    if (2 * std::ranges::count_if(line, is_letter) > std::ssize(line) && i + 1 < lines.size()) continue;
    if (line.find_first_of(";|\t, ") == none) continue;
    ++judged;
    std::array<bool, 256> seen{};
    bool quoted = false;
    for (const char c : line) {
      quoted = quoted != (c == '"');
      const auto code = static_cast<unsigned char>(c);
      if (!quoted && !std::exchange(seen[code], true)) ++lines_with[code];
    }
  }
  const bool comma_then_tab = !lines.empty() && lines.back().find(",\t") != none;
  for (const char separator : {';', '|', comma_then_tab ? ',' : '\t', ','}) {
    if (2 * lines_with[static_cast<unsigned char>(separator)] > judged) return separator;
  }
  return ' ';
}

/// MATLAB ends each row with one.
std::string_view without_final_semicolon(std::string_view line, std::size_t number, char separator) {
  if (separator == ';' || !trimmed(line).ends_with(';')) return line;
  if (separator == ',' && std::ranges::count(line, ',') == 1)
    refuse(
        "line {}: the comma may mark decimals or separate two values; remove the semicolon, or use a point",
        number);
  return line.substr(0, line.rfind(';'));
}

/// As in 12 345.
bool has_spaced_thousands(std::string_view line) {
  const auto digits = [](const auto& first, const auto& last) {
    return std::find_if_not(first, last, is_digit) - first;
  };
  for (std::size_t at = line.find(' '); at != none; at = line.find(' ', at + 1)) {
    const std::string_view before = line.substr(0, at);
    const std::string_view after = line.substr(at + 1);
    const auto leading = static_cast<std::size_t>(digits(before.rbegin(), before.rend()));
    if (leading >= 1 && leading <= 3 && !before.substr(0, at - leading).ends_with('.') &&
        digits(after.begin(), after.end()) == 3)
      return true;
  }
  return false;
}

/// Whether the mark at `at` could separate thousands, as in 12,345.
bool could_group_thousands(std::string_view cell, std::size_t at) {
  const std::size_t start = cell.starts_with('-') ? 1 : 0;
  return cell.size() - at == 4 && at > start && at - start <= 3 && cell[start] != '0';
}

}  // namespace

bool is_among(std::string_view cell, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, lower_case(cell)) != words.end();
}

bool is_numeric_cell(std::string_view cell) {
  if (looks_like_number(cell) || starts_with_spreadsheet_error(cell)) return true;
  if (cell.starts_with('-') || cell.starts_with('+')) cell.remove_prefix(1);
  return is_among(cell, {"nan", "inf", "infinity", "na", "n/a", "null"});
}

bool looks_numeric(std::string_view cell) {
  return !cell.empty() && (is_digit(cell[0]) || cell[0] == '-' || is_numeric_cell(cell));
}

std::string_view after_comments(std::string_view text) {
  for (text = trimmed(text); text.starts_with('#');)
    text = trimmed(text.substr(std::min(text.find('\n'), text.size())));
  return text;
}

Table::Table(std::string text, std::optional<char> given_separator) : text_(std::move(text)) {
  std::vector<std::string_view> lines;
  std::vector<std::size_t> numbers;
  std::vector<Line> comments;
  for (std::size_t start = 0, number = 1; start < text_.size(); ++number) {
    const std::size_t end = std::min(text_.find('\n', start), text_.size());
    const std::string_view whole = std::string_view(text_).substr(start, end - start);
    const std::string_view line = without_comment(whole);
    start = end + 1;
    if (line.empty() && whole.starts_with('#')) comments.push_back({number, whole.substr(1)});
    if (trimmed(line).empty()) continue;
    lines.push_back(line);
    numbers.push_back(number);
  }
  separator_ = given_separator ? *given_separator : separator_of(lines);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::size_t first = cells_.size();
    split_line(without_final_semicolon(lines[i], numbers[i], separator_), numbers[i], cells_);
    if (cells_.size() > first) rows_.push_back({numbers[i], first, cells_.size() - first});
  }
  read_comments(comments);
  read_decimal_commas();
}

void Table::read_comments(std::span<const Line> comments) {
  for (const auto& [number, text] : rows_.empty() ? std::span<const Line>() : comments) {
    std::vector<std::string_view> cells;
    split_line(text, 0, cells);
    if (number < line(0)) {
      comment_above_ = std::move(cells);
    } else if (row_like_comment_ == 0 && cells.size() == rows_.back().count && !is_blank(text[0]) &&
               looks_like_number(cells.back())) {
      row_like_comment_ = number;
    }
  }
}

// A `number` of 0 is a comment, in which nothing is refused.
void Table::split_line(std::string_view line, std::size_t number,
                       std::vector<std::string_view>& cells) const {
  char separator = separator_;
  // Spaces and tabs mixed in one line are all just white space.
  if (separator == '\t' &&
      std::ranges::none_of(line, [](char c) { return c > '9' && c != 'e' && c != 'E'; }) &&
      trimmed(line).find(' ') != none) {
    if (number != 0 && has_spaced_thousands(line))
      refuse("line {}: a space may separate values or group thousands; use no grouping", number);
    separator = ' ';
  }
  if (separator == ' ') line = trimmed(line);
  const std::size_t first = cells.size();
  for (std::size_t at = 0; at <= line.size(); ++at) {
    const std::size_t start = at;
    for (bool quoted = false; at < line.size(); ++at) {
      quoted = quoted != (line[at] == '"');
      if (!quoted && (separator == ' ' ? is_blank(line[at]) : line[at] == separator)) break;
    }
    std::string_view cell = trimmed(line.substr(start, at - start));
    if (separator == ' ' && cell.empty()) continue;
    if (cell.size() >= 2 && cell.front() == cell.back() && (cell.front() == '"' || cell.front() == '\'')) {
      cell = trimmed(cell.substr(1, cell.size() - 2));
    }
    cells.push_back(cell);
  }
  while (cells.size() > first && cells.back().empty()) cells.pop_back();
}

void Table::read_decimal_commas() {
  if (text_.find(',') == none || (separator_ == ',' && text_.find('"') == none)) return;
  std::vector<char*> commas;
  bool decimal = separator_ == ';';
  std::string doubt;
  std::string point;
  for (std::size_t row = 0; row < rows(); ++row) {
    for (const std::string_view cell : (*this)[row]) {
      const std::size_t at = cell.find(',');
      const auto described = [&] { return fmt::format("{} on line {}", quote(cell), line(row)); };
      if (at == none && point.empty() && cell.find('.') != none && looks_like_number(cell))
        point = described();
      if (at == none || !looks_like_number(std::string(cell).replace(at, 1, "."))) continue;
      commas.push_back(text_.data() + (cell.data() - text_.data()) + at);
      decimal = decimal || !could_group_thousands(cell, at);
      if (doubt.empty()) doubt = described();
    }
  }
  if (commas.empty()) return;
  if (!point.empty())
    refuse("{} has a comma but {} has a point; use one decimal mark and no grouping", doubt, point);
  if (!decimal) refuse("the comma in {} may mark decimals or thousands; use a point, and no grouping", doubt);
  for (char* const comma : commas) *comma = '.';
}

std::size_t Table::columns() const {
  for (const Row& row : rows_) {
    if (row.count != rows_[0].count) {
      refuse("line {} has {} values, but line {} has {}", row.line, row.count, rows_[0].line, rows_[0].count);
    }
  }
  return rows_.empty() ? 0 : rows_[0].count;
}

Rational Table::number(std::size_t row, std::size_t column) const {
  try {
    if (column >= rows_[row].count || (*this)[row][column].empty()) refuse("value {} is missing", column + 1);
    return Rational::parse((*this)[row][column]);
  } catch (const InputError& error) {
    const bool has_space = column < rows_[row].count && (*this)[row][column].find(' ') != none;
    refuse("line {}: {}{}", line(row), error.what(),
           has_space ? fmt::format("; the values of this file are separated by '{}'", separator_) : "");
  }
}

Vector Table::numbers(std::size_t row) const {
  Vector values;
  values.reserve(rows_[row].count);
  for (std::size_t column = 0; column < rows_[row].count; ++column) values.push_back(number(row, column));
  return values;
}

std::size_t Table::count(std::size_t row, std::size_t column) const {
  const Rational value = number(row, column);
  const std::optional<std::int64_t> whole = value.numerator().to_int64();
  if (value.denominator() != 1 || !whole || *whole < 0) {
    refuse("line {}: {} is not a whole number from 0 to 2^63", line(row), quote((*this)[row][column]));
  }
  return static_cast<std::size_t>(*whole);
}

}  // namespace crease
