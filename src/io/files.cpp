#include "io/files.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <memory>

#include "core/errors.hpp"
#include "crease/io.hpp"
#include "exact/decimal.hpp"

namespace crease {
namespace {

constexpr std::size_t largest_file = std::size_t{2} << 30;

std::string from_utf16(std::string_view bytes, bool big_endian) {
  if (bytes.size() % 2 != 0) refuse("UTF-16 text ends in the middle of a character");
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); i += 2) {
    const unsigned high = static_cast<unsigned char>(bytes[big_endian ? i : i + 1]);
    const unsigned code = high << 8 | static_cast<unsigned char>(bytes[big_endian ? i + 1 : i]);
    if (code >= 0x800) text += static_cast<char>(0xe0 | code >> 12);
    if (code >= 0x80) text += static_cast<char>(code >= 0x800 ? 0x80 | (code >> 6 & 0x3f) : 0xc0 | code >> 6);
    text += static_cast<char>(code >= 0x80 ? 0x80 | (code & 0x3f) : code);
  }
  return text;
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  if (text.find(from) == std::string::npos) return;
  std::string result;
  std::size_t done = 0;
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
    result.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  text = result.append(text, done);
}

}  // namespace

std::string read_bytes(const std::string& path, Empty empty) {
  const auto close = [](std::FILE* file) { return file == stdin ? 0 : std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(path == "-" ? stdin
                                                                     : std::fopen(path.c_str(), "rb"));
  if (!file) refuse("cannot open it: {}", last_error());
  const auto check_size = [](std::uintmax_t size) {
    if (size > largest_file) refuse("the file is larger than the limit of 2 GiB");
  };
  std::error_code is_not_regular;
  if (const std::uintmax_t size = std::filesystem::file_size(path, is_not_regular); !is_not_regular)
    check_size(size);
  std::string bytes;
  std::array<char, std::size_t{1} << 16> chunk;
  while (const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
    check_size(bytes.size() + count);
    bytes.append(chunk.data(), count);
  }
  if (std::ferror(file.get()) != 0) refuse("cannot read it: {}", last_error());
  if (bytes.empty() && empty == Empty::refused) refuse("the file is empty");
  if (bytes.starts_with("\x1f\x8b")) refuse("the file is compressed with gzip; unpack it first");
  if (bytes.starts_with("PK\x03\x04"))
    refuse("the file is a zip archive or a workbook; unpack or export it first");
  return bytes;
}

std::string to_text(std::string bytes, Empty empty) {
  const bool unmarked =
      bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) && (bytes[0] == 0) == (bytes[2] == 0);
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") || unmarked) {
    bytes = from_utf16(bytes, bytes[0] == '\xfe' || bytes[0] == 0);
  }
  if (bytes.ends_with('\x1a')) bytes.pop_back();  // the end-of-file mark of DOS
  if (bytes.find('\0') != std::string::npos) refuse("the file is not text");
  replace_all(bytes, "\r\n", "\n");
  replace_all(bytes, "\r", "\n");
  replace_all(bytes, "\xef\xbb\xbf", "");   // byte-order mark
  replace_all(bytes, "\xe2\x88\x92", "-");  // minus sign
  replace_all(bytes, "\xe2\x80\x93", "-");  // en dash
  replace_all(bytes, "\xc2\xa0", " ");      // no-break space
  if (trimmed(bytes).empty() && empty == Empty::refused) refuse("the file is empty");
  return bytes;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return result;
}

std::string extension_of(std::string_view path) {
  return lower_case(std::filesystem::path(path).extension().string());
}

void write_text(const std::string& path, std::string_view text) {
  OutputFile file(path);
  file.write(text);
  file.commit();
}

}  // namespace crease
