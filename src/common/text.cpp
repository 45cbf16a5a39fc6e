#include "common/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <numeric>
#include <utility>

namespace culehmer {
namespace {

constexpr std::size_t kLongestQuote = 80;

// Levenshtein's distance, one row of the table at a time.
std::size_t editDistance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replacing = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replacing, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t";
  const std::size_t first = text.find_first_not_of(kBlanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (;;) {
    const std::size_t end = text.find(separator);
    pieces.push_back(trimmed(text.substr(0, end)));
    if (end == std::string_view::npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

bool isDigits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

std::optional<std::uint64_t> wholeNumber(std::string_view text) {
  if (!isDigits(text)) return std::nullopt;
  std::uint64_t number = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc()) return std::nullopt;
  return number;
}

std::optional<double> realNumber(std::string_view text) {
  if (!isDigits(text.substr(0, 1))) return std::nullopt;
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::string printable(std::string_view text) {
  const auto byteAt = [&](std::size_t i) { return i < text.size() ? static_cast<std::uint8_t>(text[i]) : 0; };
  std::string shown;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const int code = byteAt(i);
    if (const bool isUpperControl = code == 0xC2 && (byteAt(i + 1) & 0xE0) == 0x80; isUpperControl) {
      shown += fmt::format("\\u{:04x}", byteAt(++i));  // U+0080 to U+009F, in UTF-8
    } else if ((code < ' ' && code != '\t') || code == 0x7F) {
      shown += fmt::format("\\x{:02x}", code);
    } else {
      shown += text[i];
    }
  }
  return shown;
}

std::string inQuotes(std::string_view text) {
  constexpr std::size_t kLongestCharacter = 4;
  const auto continuesCharacter = [&](std::size_t i) {
    return (static_cast<std::uint8_t>(text[i]) & 0xC0) == 0x80;
  };
  if (text.size() <= kLongestQuote) return '"' + printable(text) + '"';
  std::size_t end = kLongestQuote;
  while (end + kLongestCharacter > kLongestQuote && continuesCharacter(end)) --end;
  return '"' + printable(text.substr(0, end)) + "...\"";
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string_view nearestName(std::string_view word, std::span<const std::string_view> names) {
  constexpr std::size_t kLettersForASlip = 3;
  const std::string typed = lowerCase(word.substr(0, kLongestQuote));
  const auto slipsTo = [&](std::string_view name) { return editDistance(typed, lowerCase(name)); };
  const std::string_view nearest = std::ranges::min(names, {}, slipsTo);
  return slipsTo(nearest) <= typed.size() / kLettersForASlip ? nearest : "";
}

}  // namespace culehmer
