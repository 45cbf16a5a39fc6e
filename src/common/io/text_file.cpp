#include "common/io/text_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "common/errors.h"
#include "common/text.h"

namespace culehmer {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

bool isLineEnd(char32_t unit) { return unit == '\r' || unit == '\n'; }

void appendUtf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int following = 1 + static_cast<int>(code >= 0x800) + static_cast<int>(code >= 0x10000);
  text += static_cast<char>((0xFF80U >> following) | (code >> (6 * following)));
  for (int i = following - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

bool isAscii(char byte) { return static_cast<std::uint8_t>(byte) < 0x80; }

// Whether each byte beyond ASCII either starts a character or continues one that was started.
bool looksLikeUtf8(std::string_view text) {
  int awaited = 0;
  for (const char byte : text) {
    const int highOnes = std::countl_one(static_cast<std::uint8_t>(byte));
    if ((highOnes == 1) != (awaited != 0) || highOnes > 4) return false;
    awaited = awaited != 0 ? awaited - 1 : std::max(highOnes - 1, 0);
  }
  return awaited == 0;
}

// A mark where two files were joined, a no-break or zero-width space, or DOS's end of file.
std::size_t unseenBytesAtStart(std::string_view text) {
  constexpr auto kUnseen = std::to_array<std::string_view>({kUtf8Mark, "\xC2\xA0", "\xE2\x80\x8B", "\x1A"});
  for (const std::string_view bytes : kUnseen) {
    if (text.starts_with(bytes)) return bytes.size();
  }
  return 0;
}

}  // namespace

LineReader::LineReader(std::string_view bytes, std::string name, std::size_t longestLine)
    : bytes_(bytes), name_(std::move(name)), longestLine_(longestLine) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
    throw InputError(name_ + " is in UTF-32, which cannot be read: save it as UTF-8");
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
  TextLine line{.number = ++lines_, .text = {}, .offset = position_, .isUtf16 = isUtf16()};
  line.text = unitSize_ == 1 ? takeBytes() : takeUtf16();
  if (line.text.size() > longestLine_) {
    throw InputError(
        fmt::format("{} line {} is longer than the limit of {} bytes", name_, lines_, longestLine_));
  }
  skip('\r');
  skip('\n');
  line.size = position_ - line.offset;
  return line;
}

char32_t LineReader::peek() const {
  const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(bytes_[position_ + i]); };
  if (unitSize_ == 1) return byte(0);
  return static_cast<char32_t>(bigEndian_ ? (byte(0) << 8) | byte(1) : (byte(1) << 8) | byte(0));
}

void LineReader::skip(char32_t unit) {
  if (!atEnd() && peek() == unit) position_ += unitSize_;
}

std::string LineReader::takeBytes() {
  const std::string_view rest = bytes_.substr(position_);
  std::string text(rest.begin(), std::ranges::find_if(
                                     rest, [](char byte) { return isLineEnd(static_cast<char32_t>(byte)); }));
  position_ += text.size();
  return text;
}

std::string LineReader::takeUtf16() {
  std::string text;
  while (!atEnd() && !isLineEnd(peek())) {
    char32_t code = peek();
    position_ += unitSize_;
    if (const bool isPair = (code & 0xFC00) == 0xD800 && !atEnd() && (peek() & 0xFC00) == 0xDC00; isPair) {
      code = 0x10000 + ((code & 0x3FF) << 10) + (peek() & 0x3FF);
      position_ += unitSize_;
    }
    appendUtf8(text, code);
  }
  return text;
}

std::string inEightBits(std::string_view bytes, const std::string& name) {
  LineReader reader(bytes, name, kAnyLineLength);
  if (!reader.isUtf16()) return std::string(bytes);
  std::string text;
  while (const auto line = reader.next()) text += line->text + "\r\n";
  return text;
}

std::string inUtf8(std::string_view text) {
  if (looksLikeUtf8(text)) return std::string(text);
  std::string converted;
  for (const char byte : text) appendUtf8(converted, static_cast<std::uint8_t>(byte));
  return converted;
}

std::string encodingAdvice(const TextLine& line) {
  const std::string text = withPlainBlanks(withoutComment(line.text));
  const bool hasZeros = text.find('\0') != std::string::npos;
  if (!hasZeros && std::ranges::all_of(text, isAscii)) return {};
  if (line.isUtf16) return "; the file is UTF-16, and this line may have been added in another encoding";
  if (hasZeros) return "; it has zero bytes, as when UTF-16 is added to a file in another encoding";
  return fmt::format("; read as {}, it has a character that is not ASCII",
                     looksLikeUtf8(text) ? "UTF-8" : "Latin-1");
}

std::string withPlainBlanks(std::string_view line) {
  if (std::ranges::all_of(line, [](char byte) { return isAscii(byte) && byte != '\x1A'; }))
    return std::string(line);
  const bool isLatin1 = !looksLikeUtf8(line);
  std::string plain;
  while (!line.empty()) {
    const std::size_t unseen = isLatin1 && line.front() == '\xA0' ? 1 : unseenBytesAtStart(line);
    plain += unseen == 0 ? line.front() : ' ';
    line.remove_prefix(std::max<std::size_t>(unseen, 1));
  }
  return plain;
}

std::string_view withoutComment(std::string_view line) {
  return trimmed(line.substr(0, std::min({line.find('#'), line.find("//"), line.find("\\\\")})));
}

}  // namespace culehmer
