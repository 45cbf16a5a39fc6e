// The first line of PRPLL's and gpuowl's saves, in all their versions.
#include <algorithm>
#include <array>
#include <charconv>

#include "kinds/takeover/owl_save.h"

namespace culehmer {
namespace {

struct Form {
  OwlTest test;
  std::string_view pattern;  // `%` and a letter stand for a number: see `store`
  bool crcFollows = false;
};

constexpr auto kForms = std::to_array<Form>({
    {OwlTest::kPrp, "OWL PRP 14 N=1*2^%p-1 k=%k block=%b res64=%r err=%e time=%t.%_ shift=%_", true},
    {OwlTest::kPrp, "OWL PRP 13 N=1*2^%p-1 k=%k block=%b res64=%r err=%e time=%t.%_", true},  // PRPLL
    {OwlTest::kPrp, "OWL PRP 12 %p %k %b %r %e %c"},  // gpuowl 7, and early PRPLL
    {OwlTest::kPrp, "OWL PRP 11 %p %k %b %r %e %_ %_ %_ %_ %_"},
    {OwlTest::kPrp, "OWL PRP 11 %p %k %b %r %e"},
    {OwlTest::kPrp, "OWL PRP 10 %p %k %b %r %e"},  // gpuowl 6
    {OwlTest::kPrp, "OWL PRP 9 %p %k %b %r"},
    {OwlTest::kLl, "OWL LL 13 N=1*2^%p-1 k=%k time=%t.%_", true},  // PRPLL
    {OwlTest::kLl, "OWL LL 1 E=%p k=%k CRC=%c"},                   // early PRPLL
    {OwlTest::kLl, "OWL LL 1 %p %k 0 %h"},                         // gpuowl 6.11
});

void store(OwlHeader& header, char letter, std::uint64_t number) {
  const auto in32Bits = static_cast<std::uint32_t>(std::min<std::uint64_t>(number, UINT32_MAX));
  switch (letter) {
    case 'p': header.exponent = number; break;
    case 'k': header.iteration = number; break;
    case 'b': header.block = number; break;
    case 'r': header.res64 = number; break;
    case 'e': header.failedChecks = in32Bits; break;
    case 't': header.elapsed = std::chrono::seconds(in32Bits); break;
    case 'c': header.crc = number; break;
    case 'h': header.blake2b = number; break;
    default: break;  // we have no use for it
  }
}

// Takes the number off the front of `text`.
std::optional<std::uint64_t> takeNumber(std::string_view& text, int base) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  if (error != std::errc()) return std::nullopt;
  text.remove_prefix(end - text.data());
  return number;
}

std::optional<OwlHeader> match(const Form& form, std::string_view line) {
  OwlHeader header{.test = form.test, .crcFollows = form.crcFollows};
  for (std::size_t i = 0; i < form.pattern.size(); ++i) {
    if (form.pattern[i] == '%') {
      const char letter = form.pattern[++i];
      const std::optional<std::uint64_t> number = takeNumber(line, letter == 'r' || letter == 'h' ? 16 : 10);
      if (!number) return std::nullopt;
      store(header, letter, *number);
    } else if (line.starts_with(form.pattern[i])) {
      line.remove_prefix(1);
    } else {
      return std::nullopt;
    }
  }
  return line.empty() ? std::optional(header) : std::nullopt;
}

}  // namespace

std::optional<OwlHeader> parseOwlHeader(std::string_view start) {
  constexpr std::size_t kLongest = 256;
  const std::size_t end = start.substr(0, kLongest).find('\n');
  if (end == std::string_view::npos) return std::nullopt;
  for (const Form& form : kForms) {
    if (const auto header = match(form, start.substr(0, end))) return header;
  }
  return std::nullopt;
}

}  // namespace culehmer
