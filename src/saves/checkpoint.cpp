#include "saves/checkpoint.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>

#include "common/errors.h"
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
  std::uint32_t ticksAtEtaRestart = 0;
  std::uint32_t iterationAtEtaRestart = 0;
  std::uint32_t trouble = 0;  // unused by CUDALucas: our error code, and the flag below
  std::uint32_t format = 0;
  std::uint32_t checksum = 0;
};
static_assert(sizeof(Trailer) == 40);

constexpr std::uint32_t kLengthIsMinimum = 1U << 31;
constexpr std::size_t kWord = sizeof(std::uint32_t);
using Ticks = std::chrono::duration<double, std::ratio<32768, 1'000'000>>;

// Table k holds the remainder of a byte that k zero bytes follow, so that eight bytes go in one step.
constexpr auto kRemainders = [] {
  std::array<std::array<std::uint32_t, 256>, 8> tables{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t remainder = byte << 24;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) remainder = (remainder << 1) ^ ((remainder >> 31) * 0x04C11DB7U);
      table[byte] = remainder;
    }
  }
  return tables;
}();

std::size_t residueWords(std::uint64_t exponent) { return (exponent + 31) / 32; }

std::uint32_t checksumOfAllButLastWord(std::string_view bytes) {
  return checkpointChecksum(bytes.substr(0, bytes.size() - kWord));
}

Trailer trailerFor(const Checkpoint& checkpoint) {
  const LlTerm& term = checkpoint.term;
  // CUDALucas disregards a checkpoint with no length, so an exact engine names one that would do.
  const std::uint64_t plausibleLength = std::max<std::uint64_t>(1024, std::bit_ceil(term.exponent / 17));
  const double mostTicks = std::numeric_limits<std::uint32_t>::max();
  return {.exponent = static_cast<std::uint32_t>(term.exponent),
          .length = static_cast<std::uint32_t>(checkpoint.length != 0 ? checkpoint.length : plausibleLength),
          .nextIteration = static_cast<std::uint32_t>(term.iteration + 1),
          .shift = static_cast<std::uint32_t>(term.shift),
          .ticks = static_cast<std::uint32_t>(std::min(Ticks(checkpoint.elapsed).count() + 0.5, mostTicks)),
          .trouble = checkpoint.errors.code() | (checkpoint.lengthIsMinimum ? kLengthIsMinimum : 0)};
}

Trailer checkedTrailer(std::string_view bytes, std::uint64_t exponent) {
  if (bytes.empty()) throw InputError("is empty");
  // A power cut can leave this, and zeros have a checksum of zero.
  if (bytes.find_first_not_of('\0') == std::string_view::npos) throw InputError("is blank");
  const std::size_t size = residueWords(exponent) * kWord + sizeof(Trailer);
  const auto wrongSize = [&] { return InputError(fmt::format("has {} bytes, not {}", bytes.size(), size)); };
  if (bytes.size() < sizeof(Trailer)) throw wrongSize();

  Trailer trailer;
  std::memcpy(&trailer, &bytes[bytes.size() - sizeof trailer], sizeof trailer);
  const bool intact = trailer.checksum == checksumOfAllButLastWord(bytes);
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

std::string encodeCheckpoint(const Checkpoint& checkpoint) {
  const std::size_t residueBytes = residueWords(checkpoint.term.exponent) * kWord;
  std::string bytes(residueBytes + sizeof(Trailer), '\0');
  // GMP copies whole limbs fastest. The last may reach into the trailer, with zeros.
  mpz_export(bytes.data(), nullptr, -1, sizeof(mp_limb_t), -1, 0, checkpoint.term.shifted.get_mpz_t());
  const Trailer trailer = trailerFor(checkpoint);
  std::memcpy(&bytes[residueBytes], &trailer, sizeof trailer);
  const std::uint32_t checksum = checksumOfAllButLastWord(bytes);
  std::memcpy(&bytes[bytes.size() - kWord], &checksum, kWord);
  return bytes;
}

Checkpoint decodeCheckpoint(std::string_view bytes, std::uint64_t exponent) {
  const Trailer trailer = checkedTrailer(bytes, exponent);
  mpz_class value;
  mpz_import(value.get_mpz_t(), residueWords(exponent), -1, kWord, -1, 0, bytes.data());
  if (mpz_sizeinbase(value.get_mpz_t(), 2) > exponent) throw InputError("holds a residue that is too long");
  return {.term = {.exponent = exponent,
                   .iteration = trailer.nextIteration - 1,
                   .shift = trailer.shift,
                   .shifted = Mersenne(exponent).reduce(std::move(value))},
          .length = trailer.length,
          .lengthIsMinimum = (trailer.trouble & kLengthIsMinimum) != 0,
          .elapsed = Ticks(trailer.ticks),
          .errors = ErrorCounts::fromCode(trailer.trouble)};
}

std::uint32_t checkpointChecksum(std::string_view bytes) {
  std::uint32_t remainder = 0;
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
    std::uint32_t next = 0;
    for (std::size_t i = 0; i < 8; ++i, remainder <<= 8) {
      next ^= kRemainders[7 - i][(remainder >> 24) ^ static_cast<std::uint8_t>(bytes[i])];
    }
    remainder = next;
  }
  for (const char byte : bytes) {
    remainder = (remainder << 8) ^ kRemainders[0][(remainder >> 24) ^ static_cast<std::uint8_t>(byte)];
  }
  return remainder;
}

}  // namespace culehmer
