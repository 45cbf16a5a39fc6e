#include "kinds/prp/proof_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "common/io/disk.h"
#include "common/io/text_file.h"
#include "common/text.h"
#include "math/mersenne.h"
#include "math/numbers.h"

namespace culehmer {
namespace {

constexpr std::string_view kFirstLine = "PRP PROOF\n";
constexpr std::uint64_t kHighestPower = 16;
constexpr std::uint64_t kMostParts = 8;

std::string readUpTo(std::istream& stream, std::size_t size) {
  std::string bytes(size, '\0');
  stream.read(bytes.data(), static_cast<std::streamsize>(size));
  bytes.resize(static_cast<std::size_t>(stream.gcount()));
  stream.clear();
  return bytes;
}

// Takes the line "<name>=<value>" off the front of `header`, and returns what `parse` makes of the value.
template <class Parse>
auto takeLine(std::string_view& header, std::string_view name, const Parse& parse) {
  const std::size_t end = header.find('\n');
  const std::string_view line = header.substr(0, end);
  if (end == std::string_view::npos || !line.starts_with(fmt::format("{}=", name))) {
    throw InputError(fmt::format("expected a line {}=, not {}", name, inQuotes(line)));
  }
  header.remove_prefix(end + 1);
  try {
    return parse(line.substr(name.size() + 1));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
}

auto only(std::string_view wanted) {
  return [wanted](std::string_view value) {
    if (value != wanted) throw InputError(fmt::format("expected {}, not {}", wanted, inQuotes(value)));
  };
}

// "<power>" or "<power>x<parts>". The residues are left to be read.
std::vector<ProofPart> parsePower(std::string_view value) {
  const std::size_t times = value.find('x');
  const std::uint64_t power = parseNumber(value.substr(0, times), 1, kHighestPower);
  const std::uint64_t parts =
      times == std::string_view::npos ? 1 : parseNumber(value.substr(times + 1), 1, kMostParts);
  return {parts, ProofPart{.last = 0, .middles = std::vector<mpz_class>(power)}};
}

// "M<p>", and "/<factor>" for each known factor.
void parseNumberTested(std::string_view value, Proof& proof) {
  if (!value.starts_with('M')) throw InputError(inQuotes(value) + " is not a Mersenne number");
  const std::vector<std::string_view> pieces = split(value.substr(1), '/');
  proof.exponent = parseExponent(pieces.front());
  requirePrpExponent(proof.exponent);
  proof.factors = parseFactors({pieces.begin() + 1, pieces.end()}, proof.exponent);
}

Proof takeHeader(std::string_view& header) {
  if (!header.starts_with(kFirstLine)) throw InputError("it does not start with the line PRP PROOF");
  header.remove_prefix(kFirstLine.size());
  Proof proof;
  takeLine(header, "VERSION", only("2"));
  proof.hashBits = takeLine(header, "HASHSIZE", [](std::string_view value) {
    return static_cast<unsigned>(parseNumber(value, 32, 64));
  });
  proof.parts = takeLine(header, "POWER", parsePower);
  if (header.starts_with("BASE=")) takeLine(header, "BASE", only("3"));
  takeLine(header, "NUMBER", [&](std::string_view value) { parseNumberTested(value, proof); });
  if (proof.parts.size() > proof.exponent) throw InputError("it has more parts than squarings");
  return proof;
}

mpz_class readResidue(std::istream& stream, const Mersenne& ring) {
  std::optional<mpz_class> residue = ring.fromBytes(readUpTo(stream, ring.byteCount()));
  if (!residue) throw InputError(fmt::format("it holds a residue of more than {} bits", ring.exponent()));
  return std::move(*residue);
}

}  // namespace

Proof decodeProof(std::istream& stream, std::uint64_t size) {
  const std::string start = readUpTo(stream, kLongestLine + 100);  // the factors came from a work line
  std::string_view rest = start;
  Proof proof = takeHeader(rest);
  const std::size_t headerSize = start.size() - rest.size();

  const Mersenne ring(proof.exponent);
  const std::uint64_t expected = headerSize + proof.parts.size() * (proof.power() + 1) * ring.byteCount();
  if (size != expected) {
    throw InputError(fmt::format("it has {} bytes, and its header calls for {}", size, expected));
  }
  stream.seekg(static_cast<std::streamoff>(headerSize));
  for (ProofPart& part : proof.parts) {
    part.last = readResidue(stream, ring);
    std::ranges::generate(part.middles, [&] { return readResidue(stream, ring); });
  }
  return proof;
}

std::string encodeProof(const Proof& proof) {
  std::string bytes =
      fmt::format("{}VERSION=2\nHASHSIZE={}\nPOWER={}", kFirstLine, proof.hashBits, proof.power());
  if (proof.parts.size() > 1) bytes += fmt::format("x{}", proof.parts.size());
  bytes += fmt::format("\nNUMBER={}\n", numberName(proof.exponent, proof.factors));
  const Mersenne ring(proof.exponent);
  for (const ProofPart& part : proof.parts) {
    bytes += ring.toBytes(part.last);
    for (const mpz_class& middle : part.middles) bytes += ring.toBytes(middle);
  }
  return bytes;
}

Proof readProof(const std::filesystem::path& file) {
  std::ifstream stream = openToRead(file);
  try {
    if (!stream.is_open()) throw InputError("there is no such file");
    return decodeProof(stream.seekg(0), file_size(file));
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot read the proof {}: {}", inQuotes(file.string()), error.what()));
  }
}

}  // namespace culehmer
