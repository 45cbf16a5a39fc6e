#include "saves/ll_checkpoint.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#include "common/errors.h"
#include "common/io/crc.h"
#include "math/checksum.h"
#include "math/lucas_seal.h"
#include "math/mersenne.h"

namespace culehmer {
namespace {

static_assert(std::endian::native == std::endian::little, "the file's words are copied as they are");

// The ten words that follow the residue.
struct Trailer {
  std::uint32_t exponent = 0;
  std::uint32_t length = 0;
  std::uint32_t nextIteration = 0;
  std::uint32_t shift = 0;
  std::uint32_t ticks = 0;
  std::uint32_t ticksAtEtaRestart = 0;  // moves only CUDALucas's ETA, so a long count may stand here
  std::uint32_t iterationAtEtaRestart = 0;
  std::uint32_t trouble = 0;  // unused by CUDALucas: our error code, and the flags below
  std::uint32_t format = 0;
  std::uint32_t crc = 0;
};
static_assert(sizeof(Trailer) == 40);

constexpr std::uint32_t kLengthIsMinimum = 1U << 31;
constexpr std::uint32_t kHasLongCount = 1U << 30;  // more failed checksums than the error code can hold
constexpr std::size_t kWord = sizeof(std::uint32_t);
using Ticks = std::chrono::duration<double, std::ratio<32768, 1'000'000>>;

std::size_t residueWords(std::uint64_t exponent) { return (exponent + 31) / 32; }

std::uint32_t crcOfAllButLastWord(std::string_view bytes) {
  return checkpointChecksum(bytes.substr(0, bytes.size() - kWord));
}

std::size_t fileSize(std::uint64_t exponent) { return residueWords(exponent) * kWord + sizeof(Trailer); }

Trailer trailerIn(std::string_view bytes) {
  Trailer trailer;
  std::memcpy(&trailer, &bytes[bytes.size() - sizeof trailer], sizeof trailer);
  return trailer;
}

// From the bytes alone, so that it shares no step with the conversions that it guards.
std::uint32_t sealIn(std::string_view bytes) {
  const Trailer trailer = trailerIn(bytes);
  bytes.remove_suffix(sizeof trailer);
  return sealOf(checksumOfBytes(bytes), placeChecksum(trailer.nextIteration - 1, trailer.shift));
}

std::uint64_t lengthToName(const LlCheckpoint& checkpoint) {
  if (checkpoint.floor.ofAll != 0) return std::max(checkpoint.length, checkpoint.floor.ofAll + 1);
  if (checkpoint.length != 0) return checkpoint.length;
  // CUDALucas disregards a checkpoint with no length, so an exact engine names one that would do.
  return std::max<std::uint64_t>(1024, std::bit_ceil(checkpoint.term.exponent / 17));
}

Trailer trailerFor(const LlCheckpoint& checkpoint) {
  const LlTerm& term = checkpoint.term;
  const ErrorCounts& errors = checkpoint.errors;
  const bool hasLongCount = ErrorCounts::fromCode(errors.code()).checksum != errors.checksum;
  const double mostTicks = std::numeric_limits<std::uint32_t>::max();
  return {.exponent = static_cast<std::uint32_t>(term.exponent),
          .length = static_cast<std::uint32_t>(lengthToName(checkpoint)),
          .nextIteration = static_cast<std::uint32_t>(term.iteration + 1),
          .shift = static_cast<std::uint32_t>(term.shift),
          .ticks = static_cast<std::uint32_t>(std::min(Ticks(checkpoint.elapsed).count() + 0.5, mostTicks)),
          .ticksAtEtaRestart = hasLongCount ? errors.checksum : 0,
          .trouble = errors.code() | (hasLongCount ? kHasLongCount : 0) |
                     (checkpoint.floor.ofAll != 0 ? kLengthIsMinimum : 0)};
}

ErrorCounts errorsIn(const Trailer& trailer) {
  ErrorCounts errors = ErrorCounts::fromCode(trailer.trouble);
  if ((trailer.trouble & kHasLongCount) != 0) errors.checksum = trailer.ticksAtEtaRestart;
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

}  // namespace

std::string encodeCheckpoint(const LlCheckpoint& checkpoint) {
  const std::size_t residueBytes = residueWords(checkpoint.term.exponent) * kWord;
  std::string bytes(residueBytes + sizeof(Trailer), '\0');
  // GMP copies whole limbs fastest. The last may reach into the trailer, with zeros.
  mpz_export(bytes.data(), nullptr, -1, sizeof(mp_limb_t), -1, 0, checkpoint.term.shifted.get_mpz_t());
  const Trailer trailer = trailerFor(checkpoint);
  std::memcpy(&bytes[residueBytes], &trailer, sizeof trailer);
  const std::uint32_t crc = crcOfAllButLastWord(bytes);
  std::memcpy(&bytes[bytes.size() - kWord], &crc, kWord);
  // The CRC sees any change from here on, and the seal any before.
  if (checkpoint.term.seal && checkpoint.term.seal != sealIn(bytes)) {
    throw ChecksumFailure(
        fmt::format("the checksum failed while saving iteration {}", checkpoint.term.iteration));
  }
  return bytes;
}

LlCheckpoint decodeLlCheckpoint(std::string_view bytes, std::uint64_t exponent) {
  // Taken before the CRC is tested, so that there is no moment that neither covers.
  const std::uint32_t seal = bytes.size() == fileSize(exponent) ? sealIn(bytes) : 0;
  const Trailer trailer = checkedTrailer(bytes, exponent);
  mpz_class value;
  mpz_import(value.get_mpz_t(), residueWords(exponent), -1, kWord, -1, 0, bytes.data());
  if (mpz_sizeinbase(value.get_mpz_t(), 2) > exponent) throw InputError("holds a residue that is too long");
  LlTerm term{.exponent = exponent,
              .iteration = trailer.nextIteration - 1,
              .shift = trailer.shift,
              .shifted = Mersenne(exponent).reduce(std::move(value)),
              .seal = seal};
  if (term.shifted == 0) term = sealed(std::move(term));  // the file may have spelt it 2^p − 1
  return {.term = std::move(term),
          .length = trailer.length,
          .floor = {.ofAll = (trailer.trouble & kLengthIsMinimum) != 0 ? trailer.length - 1 : 0},
          .elapsed = Ticks(trailer.ticks),
          .errors = errorsIn(trailer)};
}

std::optional<SavedProgress> peekLlCheckpoint(std::string_view end, std::uint64_t size,
                                              std::uint64_t exponent) {
  if (size != fileSize(exponent)) return std::nullopt;
  const Trailer trailer = trailerIn(end);
  if (trailer.exponent != exponent || trailer.nextIteration == 0 || trailer.nextIteration >= exponent)
    return std::nullopt;
  return SavedProgress{trailer.nextIteration - 1, Ticks(trailer.ticks), errorsIn(trailer)};
}

}  // namespace culehmer
