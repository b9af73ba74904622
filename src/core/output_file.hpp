// Writing a file so that a failure loses nothing.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace crease {

/// A file that appears whole or not at all. A pipe or a device is written directly.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  /// Without this call the destination stays as it was.
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::string path_;
  std::string destination_;  // with links followed
  std::string temporary_;
  bool is_unnamed_ = false;  // until commit(), temporary_ names nothing
  std::FILE* stream_ = nullptr;
};

/// What errno says.
[[nodiscard]] std::string last_error();

}  // namespace crease
