#include "kinds/ll/ll_checkpoint.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#include "common/errors.h"
#include "common/hashes.h"
#include "math/mersenne.h"
#include "math/term_seal.h"

namespace culehmer {
namespace {

static_assert(std::endian::native == std::endian::little, "the file's words are copied as they are");

// The ten words that follow the residue.
struct Trailer {
  [[nodiscard]] bool has(std::uint32_t flags) const { return (trouble & flags) != 0; }

  std::uint32_t exponent = 0;
  std::uint32_t length = 0;
  std::uint32_t nextIteration = 0;
  std::uint32_t shift = 0;
  std::uint32_t ticks = 0;
  std::uint32_t seal = 0;      // CUDALucas has a time here,
  std::uint32_t sealedAt = 0;  // and here an iteration, not above the next. Both move only its ETA.
  std::uint32_t trouble = 0;   // unused by CUDALucas: our error code, and the flags below
  std::uint32_t format = 0;
  std::uint32_t crc = 0;
};
static_assert(sizeof(Trailer) == 40);

constexpr std::uint32_t kLengthIsMinimum = 1U << 31;

// These stand where PRP tests count failed Gerbicz checks. Each is a pair of bits, so that no single flip
// turns a check off.
constexpr std::uint32_t kIsSealed = 3U << 20;
constexpr std::uint32_t kHasLongCount = 3U << 22;  // of failed checksums, in place of `sealedAt`

// There is room for a seal of 34 bits. Modulo this prime, ±2^a ± 2^b is not 0 unless a − b is 0 or near 2^33.
constexpr std::uint64_t kFileSealModulus = (std::uint64_t{1} << 34) - 641;
constexpr std::uint32_t kSealBit32 = 1U << 15;
constexpr std::uint32_t kSealBit33 = 1U << 30;  // without a seal, it says that `seal` holds a long count

constexpr std::size_t kWord = sizeof(std::uint32_t);
using Ticks = std::chrono::duration<double, std::ratio<32768, 1'000'000>>;

std::uint32_t crcOfAllButLastWord(std::string_view bytes) {
  return checkpointChecksum(bytes.substr(0, bytes.size() - kWord));
}

std::size_t fileSize(std::uint64_t exponent) {
  return Mersenne(exponent).paddedByteCount() + sizeof(Trailer);
}

Trailer trailerIn(std::string_view bytes) {
  Trailer trailer;
  std::memcpy(&trailer, &bytes[bytes.size() - sizeof trailer], sizeof trailer);
  return trailer;
}

std::uint64_t lengthToName(const LlCheckpoint& checkpoint) {
  if (checkpoint.floor.ofAll != 0) return std::max(checkpoint.length, checkpoint.floor.ofAll + 1);
  if (checkpoint.length != 0) return checkpoint.length;
  // CUDALucas disregards a checkpoint with no length, so an exact engine names one that would do.
  return std::max<std::uint64_t>(1024, std::bit_ceil(checkpoint.term.exponent / 17));
}

Trailer trailerFor(const LlCheckpoint& checkpoint) {
  const LlTerm& term = checkpoint.term;
  const double mostTicks = std::numeric_limits<std::uint32_t>::max();
  return {.exponent = static_cast<std::uint32_t>(term.exponent),
          .length = static_cast<std::uint32_t>(lengthToName(checkpoint)),
          .nextIteration = static_cast<std::uint32_t>(term.iteration + 1),
          .shift = static_cast<std::uint32_t>(term.shift),
          .ticks = static_cast<std::uint32_t>(std::min(Ticks(checkpoint.elapsed).count() + 0.5, mostTicks)),
          .trouble = checkpoint.errors.code() | (checkpoint.floor.ofAll != 0 ? kLengthIsMinimum : 0)};
}

void addSeal(Trailer& trailer, const LlCheckpoint& checkpoint) {
  const std::uint64_t seal = presentSeal(checkpoint.term, kFileSealModulus);
  const std::uint32_t count = checkpoint.errors.checksum;
  const bool isLong = ErrorCounts::fromCode(checkpoint.errors.code()).checksum != count;
  trailer.seal = static_cast<std::uint32_t>(seal);
  trailer.sealedAt = isLong ? std::min(count, trailer.nextIteration) : trailer.nextIteration;
  trailer.trouble |= kIsSealed | (isLong ? kHasLongCount : 0) | ((seal >> 32) % 2 != 0 ? kSealBit32 : 0) |
                     (seal >> 33 != 0 ? kSealBit33 : 0);
}

bool fitsSeal(const LlTerm& term, const Trailer& trailer) {
  const std::uint64_t topBits = (trailer.has(kSealBit33) ? 2 : 0) + (trailer.has(kSealBit32) ? 1 : 0);
  return presentSeal(term, kFileSealModulus) == (topBits << 32 | trailer.seal);
}

// CUDALucas may go on from our file and keep the words that it does not use. That is told from damage by an
// iteration that has grown by more than two flipped bits, with a residue that is no longer the sealed one.
bool hasGoneOnElsewhere(LlTerm term, const Trailer& trailer) {
  term.iteration = trailer.sealedAt - 1;
  return !trailer.has(kHasLongCount) && trailer.nextIteration > trailer.sealedAt &&
         std::popcount(trailer.nextIteration ^ trailer.sealedAt) > 2 && !fitsSeal(term, trailer);
}

ErrorCounts errorsIn(const Trailer& trailer) {
  ErrorCounts errors = ErrorCounts::fromCode(trailer.trouble & ~(kIsSealed | kHasLongCount));
  if (trailer.has(kHasLongCount)) errors.checksum = std::max(errors.checksum, trailer.sealedAt);
  if (!trailer.has(kIsSealed) && trailer.has(kSealBit33)) errors.checksum = trailer.seal;
  return errors;
}

Trailer checkedTrailer(std::string_view bytes, std::uint64_t exponent) {
  if (bytes.empty()) throw InputError("is empty");
  // A power cut can leave this, and zeros have a checksum of zero.
  if (bytes.find_first_not_of('\0') == std::string_view::npos) throw InputError("is blank");
  const std::size_t size = fileSize(exponent);
  const auto wrongSize = [&] { return InputError(fmt::format("has {} bytes, not {}", bytes.size(), size)); };
  if (bytes.size() < sizeof(Trailer)) throw wrongSize();

  const Trailer trailer = trailerIn(bytes);
  const bool intact = trailer.crc == crcOfAllButLastWord(bytes);
  if (intact && trailer.format != 0) {
    throw InputError(fmt::format("is in a later format, {}", trailer.format));
  }
  if (intact && trailer.exponent != exponent) throw InputError(fmt::format("is for M{}", trailer.exponent));
  if (bytes.size() != size) throw wrongSize();
  if (!intact) throw InputError("fails its checksum");
  if (trailer.nextIteration == 0 || trailer.nextIteration >= exponent || trailer.shift >= exponent ||
      trailer.length == 0) {
    throw InputError("holds an impossible iteration, shift or length");
  }
  return trailer;
}

std::optional<SavedProgress> peek(const FileEnds& file, std::uint64_t exponent) {
  if (file.size != fileSize(exponent)) return std::nullopt;
  const Trailer trailer = trailerIn(file.end);
  if (trailer.exponent != exponent || trailer.nextIteration == 0 || trailer.nextIteration >= exponent)
    return std::nullopt;
  return SavedProgress{
      .iteration = trailer.nextIteration - 1, .elapsed = Ticks(trailer.ticks), .errors = errorsIn(trailer)};
}

}  // namespace

std::string encodeCheckpoint(const LlCheckpoint& checkpoint) {
  std::string bytes = Mersenne(checkpoint.term.exponent).toBytes(checkpoint.term.shifted);
  bytes.resize(fileSize(checkpoint.term.exponent));
  Trailer trailer = trailerFor(checkpoint);
  if (checkpoint.term.seal) addSeal(trailer, checkpoint);
  std::memcpy(&bytes[bytes.size() - sizeof trailer], &trailer, sizeof trailer);
  const std::uint32_t crc = crcOfAllButLastWord(bytes);
  std::memcpy(&bytes[bytes.size() - kWord], &crc, kWord);
  requireIntact(checkpoint.term);  // only now, so that it vouches for the seal in the file
  return bytes;
}

LlCheckpoint decodeLlCheckpoint(std::string_view bytes, std::uint64_t exponent) {
  const Trailer trailer = checkedTrailer(bytes, exponent);
  auto value = Mersenne(exponent).fromPaddedBytes(bytes.substr(0, bytes.size() - sizeof trailer));
  if (!value) throw InputError("holds a residue that is too long");
  LlTerm term = sealed(LlTerm{.exponent = exponent,
                              .iteration = trailer.nextIteration - 1,
                              .shift = trailer.shift,
                              .shifted = std::move(*value)});
  if (trailer.has(kIsSealed) && !fitsSeal(term, trailer) && !hasGoneOnElsewhere(term, trailer)) {
    throw InputError("does not hold the state that was sealed");
  }
  return {.term = std::move(term),
          .length = trailer.length,
          .floor = {.ofAll = trailer.has(kLengthIsMinimum) ? trailer.length - 1 : 0},
          .elapsed = Ticks(trailer.ticks),
          .errors = errorsIn(trailer)};
}

// The names are CUDALucas's, but for the checkpoint that has passed the Jacobi check.
TestSaves llSaves(const TestFiles& files) {
  const auto lettered = [&](char letter) { return fmt::format("{}{}", letter, files.exponent); };
  return {.files = files,
          .kind = kLlName,
          .extension = "ll",
          .peek = peek,
          .checkpoints = {files.folder / lettered('c'), files.folder / lettered('t'),
                          files.folder / lettered('j')},
          .archiveName = lettered('s')};
}

}  // namespace culehmer
