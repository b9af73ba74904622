// Tables of text as people and spreadsheets save them. Every line-based reader starts here.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "crease/io.hpp"

namespace crease {

/// Rows of cells, which may differ in length. Finds the separator (comma, semicolon, tab, bar or spaces);
/// drops blank lines, comments, quotes and trailing separators; and turns decimal commas into points.
class Table {
 public:
  /// `text` comes from to_text(). @throws InputError if commas and points could be read in two ways.
  explicit Table(std::string text, std::optional<char> given_separator = {});
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  /// Sets aside title and header rows, and the index column of a data frame, with a note for each.
  /// @throws InputError if the first row could be either a header or data.
  void drop_labels(Notes& notes);
  /// The same, where the caller knows that the heading has this many rows.
  void drop_heading(std::size_t count, Notes& notes);

  [[nodiscard]] std::size_t rows() const { return rows_.size(); }
  [[nodiscard]] std::span<const std::string_view> operator[](std::size_t row) const {
    return std::span(cells_).subspan(rows_[row].first, rows_[row].count);
  }
  [[nodiscard]] std::size_t line(std::size_t row) const { return rows_[row].line; }
  void drop_first_rows(std::size_t count) {
    rows_.erase(rows_.begin(), rows_.begin() + static_cast<std::ptrdiff_t>(count));
  }
  /// The column names that drop_labels() found, if any.
  [[nodiscard]] const std::vector<std::string_view>& header() const { return header_; }

  // These throw InputError naming the line.
  /// The common length of the rows; 0 if there are none.
  [[nodiscard]] std::size_t columns() const;
  [[nodiscard]] Rational number(std::size_t row, std::size_t column) const;
  [[nodiscard]] Vector numbers(std::size_t row) const;
  /// A whole number that is not negative.
  [[nodiscard]] std::size_t count(std::size_t row, std::size_t column) const;

 private:
  struct Line {
    std::size_t number;
    std::string_view text;
  };
  struct Row {
    std::size_t line;
    std::size_t first;
    std::size_t count;
  };

  void split_line(std::string_view line, std::size_t number, std::vector<std::string_view>& cells) const;
  void read_comments(std::span<const Line> comments);
  void read_decimal_commas();
  [[nodiscard]] bool is_quoted(std::string_view cell) const;
  [[nodiscard]] bool has_bare_number(std::size_t row) const;
  [[nodiscard]] bool is_label_row(std::size_t row) const;
  [[nodiscard]] bool has_index_column(bool follows_index) const;
  void doubt_first_row(Notes& notes) const;

  std::string text_;
  char separator_;  // a space stands for any white space
  std::vector<std::string_view> cells_;
  std::vector<Row> rows_;
  std::vector<std::string_view> header_;
  std::vector<std::string_view> comment_above_;  // the cells of the last # comment before the first row
  std::size_t row_like_comment_ = 0;             // the line of the first that could be a row, such as #1,0,0
};

/// Whatever the case of its letters.
[[nodiscard]] bool is_among(std::string_view cell, std::initializer_list<std::string_view> words);
/// Whether a cell is a number, or stands for one that is missing or not finite, such as NaN or NA.
[[nodiscard]] bool is_numeric_cell(std::string_view cell);
/// The same, or it starts as a number does: a damaged one, such as `12kg`.
[[nodiscard]] bool looks_numeric(std::string_view cell);

/// From the first line that is neither blank nor a `#` comment.
[[nodiscard]] std::string_view after_comments(std::string_view text);

}  // namespace crease
