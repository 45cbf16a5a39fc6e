#include "common/io/text_file.h"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "common/errors.h"
#include "common/text.h"

namespace culehmer {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

bool isLineEnd(char16_t unit) { return unit == '\r' || unit == '\n'; }

bool isAscii(char byte) { return static_cast<std::uint8_t>(byte) < 0x80; }

bool isUtf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

// Half of a pair of units ends the text, with the sign for what cannot be read.
std::string fromUtf16(std::u16string_view units) {
  std::string text;
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  } catch (const utf8::invalid_utf16&) {
    text += "\xEF\xBF\xBD";
  }
  return text;
}

}  // namespace

LineReader::LineReader(std::string_view bytes, const std::string& name) : bytes_(bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
    throw InputError(name + " is in UTF-32, which cannot be read: save it as UTF-8");
  }
  if (bytes.starts_with(kUtf8Mark)) {
    position_ = kUtf8Mark.size();
  } else if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    unitSize_ = position_ = 2;
    bigEndian_ = bytes[0] == '\xFE';
  } else if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) {
    // With no mark, UTF-16 shows in the zero half of its first character.
    unitSize_ = 2;
    bigEndian_ = bytes[0] == 0;
  }
}

std::optional<TextLine> LineReader::next() {
  if (atEnd()) return std::nullopt;
  TextLine line{.number = ++lines_, .text = {}, .offset = position_};
  std::u16string units;
  for (; !atEnd() && !isLineEnd(peek()); position_ += unitSize_) {
    if (isUtf16()) units += peek();
  }
  const std::string_view bytes = bytes_.substr(line.offset, position_ - line.offset);
  if (isUtf16() || !isUtf8(bytes)) line.encoding = isUtf16() ? "UTF-16" : "Latin-1";
  line.text = isUtf16() ? fromUtf16(units) : inUtf8(bytes);
  skip('\r');
  skip('\n');
  line.size = position_ - line.offset;
  return line;
}

char16_t LineReader::peek() const {
  const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(bytes_[position_ + i]); };
  if (unitSize_ == 1) return byte(0);
  return static_cast<char16_t>(bigEndian_ ? (byte(0) << 8) | byte(1) : (byte(1) << 8) | byte(0));
}

void LineReader::skip(char16_t unit) {
  if (!atEnd() && peek() == unit) position_ += unitSize_;
}

std::string inEightBits(std::string_view bytes, const std::string& name) {
  LineReader reader(bytes, name);
  if (!reader.isUtf16()) return std::string(bytes);
  std::string text;
  while (const auto line = reader.next()) text += line->text + "\r\n";
  return text;
}

std::string inUtf8(std::string_view text) {
  if (isUtf8(text)) return std::string(text);
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  return fromUtf16(std::u16string(bytes, bytes + text.size()));  // Latin-1 is Unicode's first 256 characters
}

std::string encodingAdvice(const TextLine& line) {
  const std::string text = withPlainBlanks(withoutComment(line.text));
  const bool hasZeros = text.find('\0') != std::string::npos;
  if (!hasZeros && std::ranges::all_of(text, isAscii)) return {};
  if (line.encoding == "UTF-16")
    return "; the file is UTF-16, and this line may have been added in another encoding";
  if (hasZeros) return "; it has zero bytes, as when UTF-16 is added to a file in another encoding";
  return fmt::format("; read as {}, it has a character that is not ASCII", line.encoding);
}

std::string withPlainBlanks(std::string_view line) {
  // A mark where two files were joined, a no-break or zero-width space, and DOS's end of file.
  constexpr std::array kUnseen = {kUtf8Mark, "\xC2\xA0"sv, "\xE2\x80\x8B"sv, "\x1A"sv};
  std::string plain(line);
  if (std::ranges::all_of(line, [](char byte) { return isAscii(byte) && byte != '\x1A'; })) return plain;
  for (plain.clear(); !line.empty();) {
    std::size_t unseen = 0;
    for (const std::string_view bytes : kUnseen) unseen += line.starts_with(bytes) ? bytes.size() : 0;
    plain += unseen == 0 ? line.front() : ' ';
    line.remove_prefix(std::max<std::size_t>(unseen, 1));
  }
  return plain;
}

std::string_view withoutComment(std::string_view line) {
  return trimmed(line.substr(0, std::min({line.find('#'), line.find("//"), line.find("\\\\")})));
}

}  // namespace culehmer
