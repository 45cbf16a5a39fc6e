#include "kinds/takeover/owl_save.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <string>

#include "common/errors.h"
#include "common/hashes.h"
#include "math/lucas_sequence.h"
#include "math/mersenne.h"

namespace culehmer {
namespace {

// The first line of a save, in all its versions.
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

constexpr std::size_t kWordBytes = 4;

void requireSize(std::string_view body, std::size_t size) {
  if (body.size() != size) throw InputError(body.size() < size ? "is cut short" : "is too long");
}

mpz_class residueOf(std::string_view words, std::uint64_t exponent) {
  const std::optional<mpz_class> value = Mersenne(exponent).fromPaddedBytes(words);
  if (!value) throw InputError("has more bits than its exponent");
  return *value;
}

void requireFit(const OwlHeader& header, std::uint64_t exponent, OwlTest test) {
  if (header.test != test) throw InputError("is of another kind of test");
  if (header.exponent != exponent) throw InputError(fmt::format("is of M{}", header.exponent));
  if (header.iteration > (test == OwlTest::kLl ? lastIteration(exponent) : exponent)) {
    throw InputError("is past the last iteration");
  }
  if (test == OwlTest::kPrp && (header.block == 0 || header.iteration % header.block != 0)) {
    throw InputError("does not end with a whole block");
  }
}

bool hashHolds(const OwlHeader& header, std::string_view words) {
  const std::array numbers{static_cast<std::uint32_t>(header.exponent),
                           static_cast<std::uint32_t>(header.iteration)};
  return header.blake2b ==
         blake2b64(std::string(reinterpret_cast<const char*>(numbers.data()), sizeof numbers).append(words));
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

OwlSave decodeOwlSave(std::string_view bytes, std::uint64_t exponent, OwlTest test) {
  std::optional<OwlHeader> header = parseOwlHeader(bytes);
  if (!header) throw InputError("does not begin as any save that we know");
  requireFit(*header, exponent, test);

  std::string_view words = bytes.substr(bytes.find('\n') + 1);
  requireSize(words, Mersenne(exponent).paddedByteCount() + (header->crcFollows ? kWordBytes : 0));
  if (header->crcFollows) {
    header->crc = leading32(words);
    words.remove_prefix(kWordBytes);
  }
  if ((header->crc && header->crc != zlibCrc32(words)) || (header->blake2b && !hashHolds(*header, words))) {
    throw InputError("fails its checksum");
  }
  return {.header = *header, .value = residueOf(words, exponent)};
}

mpz_class decodeOwlProofTerm(std::string_view bytes, std::uint64_t exponent) {
  const std::size_t size = Mersenne(exponent).paddedByteCount();
  requireSize(bytes, size + kWordBytes);
  // PRPLL puts the CRC before the words, and gpuowl after them. Nothing in the file says which.
  if (const auto words = bytes.substr(kWordBytes); leading32(bytes) == zlibCrc32(words)) {
    return residueOf(words, exponent);
  }
  if (const auto words = bytes.substr(0, size); leading32(bytes.substr(size)) == zlibCrc32(words)) {
    return residueOf(words, exponent);
  }
  throw InputError("fails its checksum");
}

std::uint32_t leading32(std::string_view bytes) {
  std::uint32_t number = 0;
  for (std::size_t i = kWordBytes; i-- != 0;) number = number << 8 | static_cast<std::uint8_t>(bytes.at(i));
  return number;
}

}  // namespace culehmer
