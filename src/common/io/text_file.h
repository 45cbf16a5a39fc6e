// Text as people save it: UTF-8, Latin-1 or UTF-16, with or without a byte-order mark, and with any line
// ends.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace culehmer {

inline constexpr std::uint64_t kLargestTextFile = std::uint64_t{64} << 20;
inline constexpr std::size_t kLongestLine = 100'000;

struct TextLine {
  std::size_t number = 0;  // from 1
  std::string text;        // in UTF-8, and without the line end
  std::size_t offset = 0;  // where the line lies in the file, line end included
  std::size_t size = 0;
  std::string_view encoding = "UTF-8";  // in the file
};

// Hands out one line at a time, so that the first line of a long file costs no more than that of a short one.
class LineReader {
 public:
  // `bytes` must outlive the reader. `name` is for messages. Throws InputError for UTF-32.
  LineReader(std::string_view bytes, const std::string& name);

  std::optional<TextLine> next();

  [[nodiscard]] bool isUtf16() const { return unitSize_ == 2; }

 private:
  [[nodiscard]] bool atEnd() const { return position_ + unitSize_ > bytes_.size(); }
  [[nodiscard]] char16_t peek() const;
  void skip(char16_t unit);

  std::string_view bytes_;
  std::size_t unitSize_ = 1;
  bool bigEndian_ = false;
  std::size_t position_ = 0;
  std::size_t lines_ = 0;
};

// `bytes` as they are, unless they are UTF-16: then as UTF-8, with Windows' line ends.
std::string inEightBits(std::string_view bytes, const std::string& name);

// `text` as it is if that is UTF-8, and otherwise taken to be Latin-1.
std::string inUtf8(std::string_view text);

// For the end of a message about a line that makes no sense: a few words if its encoding may be why.
std::string encodingAdvice(const TextLine& line);

// `line` with what editors and web pages slip in unseen (no-break spaces, stray marks) turned into blanks.
std::string withPlainBlanks(std::string_view line);

// What comes before the first #, // or \\, trimmed.
std::string_view withoutComment(std::string_view line);

}  // namespace culehmer
