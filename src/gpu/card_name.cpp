#include "gpu/card_name.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <vector>

#include "common/text.h"
#include "gpu/open_device.h"

namespace culehmer::gpu {
namespace {

// The domain, the bus and the device. A card is function 0, and the domain is 0 unless it is given.
std::optional<std::array<unsigned, 3>> pciNumbers(std::string_view text) {
  if (text.ends_with(".0")) text.remove_suffix(2);
  const std::vector<std::string_view> fields = split(text, ':');
  std::array<unsigned, 3> numbers{};
  if (fields.size() < 2 || fields.size() > numbers.size()) return std::nullopt;
  std::size_t place = numbers.size() - fields.size();
  for (const std::string_view field : fields) {
    const char* const end = field.data() + field.size();
    const auto read = std::from_chars(end - field.size(), end, numbers.at(place++), 16);
    if (read.ec != std::errc() || read.ptr != end) return std::nullopt;
  }
  return numbers;
}

// Empty unless `text` is a UUID or its start. That of a MIG instance comes with either prefix.
std::string uuidDigits(std::string_view text) {
  const std::string lower = lowerCase(text);
  if (!lower.starts_with("gpu-") && !lower.starts_with("mig-")) return {};
  std::string digits = lower.substr(4);
  return digits.find_first_not_of("0123456789abcdef-") == std::string::npos ? digits : "";
}

bool isNamed(const CardIdentity& card, std::size_t index, std::string_view name) {
  if (const auto address = pciNumbers(name)) return address == pciNumbers(card.pciAddress);
  if (const std::string digits = uuidDigits(name); !digits.empty())
    return uuidDigits(card.uuid).starts_with(digits);
  return wholeNumber(name) == index;
}

}  // namespace

bool isCardName(std::string_view text) {
  return isDigits(text) || pciNumbers(text) || !uuidDigits(text).empty();
}

int findCard(std::string_view name, std::span<const CardIdentity> cards) {
  std::vector<int> found;
  std::string all;
  for (std::size_t i = 0; i < cards.size(); ++i) {
    if (isNamed(cards[i], i, name)) found.push_back(static_cast<int>(i));
    all += fmt::format("{}{} ({}, {})", i == 0 ? "" : ", ", i, cards[i].pciAddress, cards[i].uuid);
  }
  if (found.size() == 1) return found.front();
  throw Unavailable(fmt::format("there is {} card {}: the driver shows {}",
                                found.empty() ? "no" : "more than one", name, cards.empty() ? "none" : all));
}

}  // namespace culehmer::gpu
