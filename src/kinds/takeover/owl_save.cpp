#include "kinds/takeover/owl_save.h"

#include <fmt/format.h>

#include <string>

#include "common/errors.h"
#include "kinds/takeover/owl_checksums.h"
#include "math/lucas_sequence.h"
#include "math/mersenne.h"

namespace culehmer {
namespace {

constexpr std::size_t kWordBytes = 4;

std::size_t residueBytes(std::uint64_t exponent) { return (exponent + 31) / 32 * kWordBytes; }

std::string asWord(std::uint64_t number) {
  std::string word;
  for (std::size_t i = 0; i < kWordBytes; ++i) word += static_cast<char>(number >> 8 * i);
  return word;
}

void requireSize(std::string_view body, std::size_t size) {
  if (body.size() != size) throw InputError(body.size() < size ? "is cut short" : "is too long");
}

mpz_class residueOf(std::string_view words, std::uint64_t exponent) {
  const Mersenne ring(exponent);
  const std::optional<mpz_class> value = ring.fromBytes(words.substr(0, ring.byteCount()));
  if (!value || words.find_first_not_of('\0', ring.byteCount()) != std::string_view::npos) {
    throw InputError("has more bits than its exponent");
  }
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
  return header.blake2b == blake2b64(asWord(header.exponent) + asWord(header.iteration) + std::string(words));
}

}  // namespace

OwlSave decodeOwlSave(std::string_view bytes, std::uint64_t exponent, OwlTest test) {
  std::optional<OwlHeader> header = parseOwlHeader(bytes);
  if (!header) throw InputError("does not begin as any save that we know");
  requireFit(*header, exponent, test);

  std::string_view words = bytes.substr(bytes.find('\n') + 1);
  requireSize(words, residueBytes(exponent) + (header->crcFollows ? kWordBytes : 0));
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
  const std::size_t size = residueBytes(exponent);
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
