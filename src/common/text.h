// Small tools for text that people typed. Letter case means ASCII's, whatever the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace culehmer {

std::string_view trimmed(std::string_view text);

std::string lowerCase(std::string_view text);

// The trimmed pieces between the separators, empty ones too.
std::vector<std::string_view> split(std::string_view text, char separator);

bool isDigits(std::string_view text);

// Nothing unless `text` is all digits and fits.
std::optional<std::uint64_t> wholeNumber(std::string_view text);

// Nothing unless `text` starts with a digit, and is a number such as 1.3 or 5e6.
std::optional<double> realNumber(std::string_view text);

// `text` with the control characters but for tabs spelt out, as in \x1b, so that no terminal acts on them.
std::string printable(std::string_view text);

// `text` in quotes, made fit for a one-line message: cut short, and printable.
std::string inQuotes(std::string_view text);

// As in "1 fault" and "2 faults".
std::string counted(std::uint64_t count, std::string_view noun);

// The one of `names` that takes the fewest typing slips to turn into `word`. Empty if even that is far off.
std::string_view nearestName(std::string_view word, std::span<const std::string_view> names);

}  // namespace culehmer
