#include "saves/prp_checkpoint.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>
#include <vector>

#include "common/errors.h"
#include "common/io/crc.h"
#include "common/words.h"
#include "math/mersenne.h"
#include "math/proof_layout.h"

namespace culehmer {
namespace {

constexpr std::string_view kCheckpointFormat = "cuLehmer-prp-1";
constexpr std::string_view kTermFormat = "cuLehmer-residue-1";
constexpr std::size_t kChecksumDigits = 8;

// Both formats are a line of numbers, a residue and a checksum.
struct Record {
  PrpTerm term;
  std::vector<std::uint64_t> more;  // the numbers after the exponent and the iteration
};

std::string crcOf(std::string_view bytes) { return fmt::format("{:08x}", checkpointChecksum(bytes)); }

std::string encode(std::string_view format, const PrpTerm& term, const std::vector<std::uint64_t>& more) {
  std::string bytes = fmt::format("{} {} {}", format, term.exponent, term.iteration);
  for (const std::uint64_t number : more) bytes += fmt::format(" {}", number);
  bytes += '\n';
  bytes += Mersenne(term.exponent).toBytes(term.value);
  bytes += crcOf(bytes);
  return bytes;
}

std::string_view withoutChecksum(std::string_view bytes, std::string_view format) {
  if (bytes.empty()) throw InputError("is empty");
  if (!bytes.starts_with(fmt::format("{} ", format))) {
    throw InputError(fmt::format("is not in the format {}", format));
  }
  const std::string_view contents = bytes.substr(0, bytes.size() - kChecksumDigits);
  if (!bytes.ends_with(crcOf(contents))) throw InputError("fails its checksum");
  return contents;
}

std::vector<std::uint64_t> numbersIn(std::string_view line) {
  std::vector<std::uint64_t> numbers;
  for (const std::string_view field : split(line, ' ')) {
    if (const auto number = wholeNumber(field)) numbers.push_back(*number);
  }
  return numbers;
}

Record decode(std::string_view bytes, std::string_view format, std::uint64_t exponent, std::size_t more) {
  const std::string_view contents = withoutChecksum(bytes, format);
  const std::string_view line = contents.substr(0, contents.find('\n'));
  const std::vector<std::uint64_t> numbers = numbersIn(line);
  if (numbers.size() != 2 + more || line == contents) throw InputError("has a wrong first line");
  if (numbers[0] != exponent) throw InputError(fmt::format("is for M{}", numbers[0]));
  auto value = Mersenne(exponent).fromBytes(contents.substr(line.size() + 1));
  if (!value || *value == 0) throw InputError("holds an impossible residue");
  return {.term = {exponent, numbers[1], std::move(*value)}, .more = {numbers.begin() + 2, numbers.end()}};
}

}  // namespace

std::string encodeCheckpoint(const PrpCheckpoint& checkpoint) {
  const auto milliseconds = static_cast<std::uint64_t>(std::round(checkpoint.elapsed.count() * 1000));
  return encode(kCheckpointFormat, checkpoint.term,
                {checkpoint.origin, checkpoint.proofPower, checkpoint.floor.ofAll, milliseconds,
                 checkpoint.errors.code()});
}

std::string encodeProofTerm(const PrpTerm& term) { return encode(kTermFormat, term, {}); }

PrpCheckpoint decodePrpCheckpoint(std::string_view bytes, std::uint64_t exponent) {
  auto [term, more] = decode(bytes, kCheckpointFormat, exponent, 5);
  if (more[1] > highestProofPower(exponent)) throw InputError("holds an impossible proof power");
  return {.term = std::move(term),
          .origin = more[0],
          .proofPower = static_cast<unsigned>(more[1]),
          .floor = {.ofAll = more[2]},
          .elapsed = std::chrono::duration<double, std::milli>(more[3]),
          .errors = ErrorCounts::fromCode(static_cast<std::uint32_t>(more[4]))};
}

PrpTerm decodeProofTerm(std::string_view bytes, std::uint64_t exponent) {
  return decode(bytes, kTermFormat, exponent, 0).term;
}

std::optional<SavedProgress> peekPrpCheckpoint(std::string_view start, std::uint64_t size,
                                               std::uint64_t exponent) {
  const std::string_view line = start.substr(0, start.find('\n'));
  const std::vector<std::uint64_t> numbers = numbersIn(line);
  const bool isWhole = size == line.size() + 1 + (exponent + 7) / 8 + kChecksumDigits;
  if (!line.starts_with(kCheckpointFormat) || !isWhole || numbers.size() != 7 || numbers[0] != exponent)
    return std::nullopt;
  return SavedProgress{numbers[1], std::chrono::duration<double, std::milli>(numbers[5]),
                       ErrorCounts::fromCode(static_cast<std::uint32_t>(numbers[6]))};
}

}  // namespace culehmer
