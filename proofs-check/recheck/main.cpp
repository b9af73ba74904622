// crease-recheck FILE: checks a certificate with integer arithmetic alone.
#include <fstream>
#include <iostream>

#include "statement.hpp"

int main(int count, char** words) {
  constexpr int invalid = 1;
  constexpr int unreadable = 2;
  const std::string_view path = count == 2 ? words[1] : "";
  if (path == "--version") {
    std::cout << "crease-recheck " CREASE_VERSION "\n";
    return 0;
  }
  if (path.empty() || path == "--help") {
    (path.empty() ? std::cerr : std::cout)
        << "usage: crease-recheck FILE, or - for standard input\n"
           "Prints the statement of a certificate. Exit status: 0 valid, 1 not valid, 2 unreadable.\n";
    return path.empty() ? unreadable : 0;
  }
  try {
    std::ios::sync_with_stdio(false);
    std::ifstream file;
    if (path != "-") file.open(words[1]);
    if (!file) throw recheck::Unreadable("cannot open the file");
    recheck::Reader reader(path == "-" ? std::cin : file);
    recheck::check_certificate(reader, std::cout);
    return 0;
  } catch (const recheck::Invalid& error) {
    std::cout << "NOT VALID: " << error.what() << '\n';
    return invalid;
  } catch (const std::exception& error) {
    std::cerr << "crease-recheck: " << path << ": " << error.what() << '\n';
    return unreadable;
  }
}
