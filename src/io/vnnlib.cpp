// VNN-LIB: linear constraints on the inputs X_i and outputs Y_j of a network, joined by `and` and `or`.
#include <algorithm>
#include <charconv>
#include <numeric>
#include <set>

#include "core/errors.hpp"
#include "crease/io.hpp"
#include "exact/decimal.hpp"
#include "io/files.hpp"
#include "network/affine_form.hpp"
#include "regions/goal.hpp"

namespace crease {
namespace {

using Case = std::vector<Constraint>;

/// A word, or else a list in parentheses.
struct Tree {
  std::size_t line;
  std::string_view word;
  std::vector<Tree> items;

  [[nodiscard]] std::string_view head() const { return items.empty() ? "" : items[0].word; }
  [[nodiscard]] std::span<const Tree> arguments() const { return std::span(items).subspan(1); }
};

std::vector<Tree> parse_trees(std::string_view text) {
  constexpr std::size_t deepest = 200;
  std::vector<Tree> open(1);
  std::size_t line = 1;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    const std::size_t end = std::min(text.find_first_of(c == ';' ? "\n" : " \t\n();", at), text.size());
    if (c == '\n') ++line;
    if (c == '(') {
      if (open.size() > deepest) refuse("line {}: nested more than {} deep", line, deepest);
      open.push_back({line, {}, {}});
    } else if (c == ')') {
      if (open.size() == 1) refuse("line {}: this ')' closes nothing", line);
      open[open.size() - 2].items.push_back(std::move(open.back()));
      open.pop_back();
    } else if (c != ';' && end > at) {
      open.back().items.push_back({line, text.substr(at, end - at), {}});
    }
    at = std::max(end, at + 1);
  }
  if (open.size() > 1) refuse("line {}: this '(' is never closed", open.back().line);
  return std::move(open[0].items);
}

class Interpreter {
 public:
  Property read(const std::vector<Tree>& commands) {
    for (const Tree& command : commands) {
      if (command.head() != "declare-const") continue;
      if (command.items.size() != 3 || command.items[2].word != "Real")
        refuse("line {}: expected (declare-const NAME Real); only real variables are decided", command.line);
      declare(command.items[1]);
    }
    if (property_.inputs == 0) refuse("no input X_0 is declared; this is not a VNN-LIB property");
    if (declared_.size() != property_.inputs + property_.outputs)
      refuse("the variables are not numbered from 0 without gaps");
    property_.cases = {{}};
    for (const Tree& command : commands) {
      if (command.head() == "assert" && command.items.size() == 2) {
        intersect(property_.cases, cases_of(command.items[1]), command.line);
      } else if (command.head() != "declare-const" && command.head() != "check-sat" &&
                 command.head() != "set-logic") {
        refuse("line {}: expected (declare-const NAME Real) or (assert FORMULA)", command.line);
      }
    }
    return std::move(property_);
  }

 private:
  static std::size_t number_in(const Tree& name) {
    std::uint32_t number = 0;
    const char* const end = name.word.data() + name.word.size();
    const bool prefixed = name.word.starts_with("X_") || name.word.starts_with("Y_");
    const auto parsed = std::from_chars(prefixed ? name.word.data() + 2 : end, end, number);
    if (parsed.ec != std::errc() || parsed.ptr != end) {
      refuse("line {}: {} is neither a number nor a variable X_i or Y_j", name.line, quote(name.word));
    }
    return number;
  }

  void declare(const Tree& name) {
    std::size_t& count = name.word.starts_with('X') ? property_.inputs : property_.outputs;
    count = std::max(count, number_in(name) + 1);
    declared_.insert(name.word);
  }

  AffineForm form_of_word(const Tree& tree) {
    if (looks_like_number(tree.word)) {
      return {{},
              with_context(fmt::format("line {}", tree.line), [&] { return Rational::parse(tree.word); })};
    }
    const std::size_t number = number_in(tree);
    if (!declared_.contains(tree.word)) refuse("line {}: {} is not declared", tree.line, quote(tree.word));
    return single(tree.word.starts_with('X') ? number : property_.inputs + number);
  }

  AffineForm form_of(const Tree& tree) {
    if (!tree.word.empty()) return form_of_word(tree);
    const std::string_view name = tree.head();
    if (tree.items.size() < 2 || (name != "+" && name != "-" && name != "*" && name != "/")) {
      refuse("line {}: expected a term made with + - * or /", tree.line);
    }
    AffineForm total = form_of(tree.items[1]);
    if (name == "-" && tree.items.size() == 2) return scaled(-1, total);
    for (const Tree& argument : tree.arguments().subspan(1)) {
      const AffineForm next = form_of(argument);
      if (name == "+" || name == "-") {
        total = combined(std::move(total), name == "+" ? 1 : -1, next);
      } else if (name == "*" && (total.terms.empty() || next.terms.empty())) {
        total = total.terms.empty() ? scaled(total.bias, next) : scaled(next.bias, total);
      } else if (name == "/" && next.terms.empty() && next.bias.sign() != 0) {
        total = scaled(1 / next.bias, total);
      } else {
        refuse("line {}: the term is not linear, or divides by zero", tree.line);
      }
    }
    return total;
  }

  static void intersect(std::vector<Case>& cases, const std::vector<Case>& others, std::size_t line) {
    constexpr std::size_t most_cases = 100'000;
    if (cases.size() * others.size() > most_cases)
      refuse("line {}: there are over {} alternatives", line, most_cases);
    constexpr std::size_t most_constraints = 2'000'000;
    const auto total = [](const std::vector<Case>& list) {
      return std::accumulate(list.begin(), list.end(), std::size_t{0},
                             [](std::size_t sum, const Case& each) { return sum + each.size(); });
    };
    if (total(cases) * others.size() + total(others) * cases.size() > most_constraints)
      refuse("line {}: the alternatives have over {} constraints in all", line, most_constraints);
    std::vector<Case> product;
    for (Case& first : cases) {
      for (const Case& second : others) {
        Case& both = product.emplace_back(&second == &others.back() ? std::exchange(first, {}) : first);
        both.insert(both.end(), second.begin(), second.end());
      }
    }
    cases = std::move(product);
  }

  std::vector<Case> cases_of(const Tree& tree) {
    const std::string_view name = tree.head();
    std::vector<Case> cases(name == "or" ? 0 : 1);
    if (name == "and") {
      for (const Tree& part : tree.arguments()) intersect(cases, cases_of(part), tree.line);
    } else if (name == "or") {
      for (const Tree& part : tree.arguments()) std::ranges::move(cases_of(part), std::back_inserter(cases));
    } else if ((name == "<" || name == "<=" || name == ">" || name == ">=" || name == "=") &&
               tree.items.size() > 2) {
      for (std::size_t i = 1; i + 1 < tree.items.size(); ++i) {
        const AffineForm excess = combined(form_of(tree.items[i]), -1, form_of(tree.items[i + 1]));
        if (name[0] != '<') cases[0].push_back({excess, name == ">"});
        if (name[0] != '>') cases[0].push_back({scaled(-1, excess), name == "<"});
      }
    } else {
      refuse("line {}: expected and, or, or a comparison of two terms", tree.line);
    }
    return cases;
  }

  Property property_;
  std::set<std::string_view> declared_;
};

}  // namespace

Property read_property(const std::string& path) {
  return with_context(path, [&] { return Interpreter().read(parse_trees(to_text(read_bytes(path)))); });
}

Box read_box(const std::string& path) {
  const std::vector<Part> parts = parts_of(read_property(path));
  return with_context(path, [&] {
    if (parts.empty()) refuse("the property allows no input");
    for (const Part& part : parts) {
      for (const auto& [form, strict] : part.common) {
        if (form.terms.size() > 1)
          refuse("a constraint ties several inputs together, so they do not form a box");
        if (!form.terms.empty())
          refuse("a bound on X_{} is strict, but a box is closed", form.terms[0].index);
      }
      if (part.sides != parts[0].sides) refuse("the inputs range over several boxes, not one");
    }
    return Box(parts[0].sides);
  });
}

}  // namespace crease
