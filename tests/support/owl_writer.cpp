#include "support/owl_writer.h"

#include <fmt/format.h>

#include <vector>

#include "common/hashes.h"
#include "math/mersenne.h"
#include "support/reference.h"

namespace culehmer::test {

std::string littleEndian32(std::uint64_t number) { return owlWords(static_cast<std::uint32_t>(number), 32); }

std::string owlWords(const mpz_class& value, std::uint64_t exponent) {
  std::string words((exponent + 31) / 32 * 4, '\0');
  mpz_export(words.data(), nullptr, -1, 1, 0, 0, value.get_mpz_t());
  return words;
}

std::string owlWordsAfterCrc(const mpz_class& value, std::uint64_t exponent) {
  const std::string words = owlWords(value, exponent);
  return littleEndian32(zlibCrc32(words)) + words;
}

mpz_class trueGerbiczProduct(std::uint64_t exponent, std::uint64_t iteration, std::uint64_t block) {
  mpz_class product = 1;
  for (std::uint64_t i = 0; i < iteration; i += block) {
    product = product * truePrpTerm(exponent, i) % mersenneNumber(exponent);
  }
  return product;
}

std::string prpllLlSave(std::uint64_t exponent, std::uint64_t iteration, const mpz_class& value) {
  return fmt::format("OWL LL 13 N=1*2^{}-1 k={} time=3630.250000\n", exponent, iteration) +
         owlWordsAfterCrc(value, exponent);
}

std::string prpllPrpSave(std::uint64_t exponent, std::uint64_t iteration, const mpz_class& product,
                         const mpz_class& term) {
  return fmt::format("OWL PRP 13 N=1*2^{}-1 k={} block={} res64={:016x} err={} time=3630.250000\n", exponent,
                     iteration, kOwlBlock, low64(term), kOwlFailedChecks) +
         owlWordsAfterCrc(product, exponent);
}

std::string writePrpllLlSave(const Folder& folder, std::uint64_t exponent, std::uint64_t iteration) {
  std::string name = fmt::format("ll-{0}/{0}-{1:09}.ll", exponent, iteration);
  writeBelow(folder, name, prpllLlSave(exponent, iteration, trueTerm(exponent, iteration).shifted));
  return name;
}

std::string writePrpllPrpSave(const Folder& folder, std::uint64_t exponent, std::uint64_t iteration) {
  std::string name = fmt::format("{0}/{0}-{1:09}.prp", exponent, iteration);
  writeBelow(folder, name,
             prpllPrpSave(exponent, iteration, trueGerbiczProduct(exponent, iteration, kOwlBlock),
                          truePrpTerm(exponent, iteration)));
  return name;
}

void writeOwlProofTerms(const Folder& folder, std::uint64_t exponent, unsigned power, std::uint64_t iteration,
                        bool crcIsLast) {
  std::vector<std::uint64_t> sums = {0};
  std::uint64_t span = exponent;
  for (unsigned level = 0; level < power; ++level) {
    span = (span + 1) / 2;
    for (const std::uint64_t sum : std::vector(sums)) sums.push_back(sum + span);
  }
  for (const std::uint64_t sum : sums) {
    if (sum == 0 || sum > iteration) continue;
    const std::string bytes = owlWordsAfterCrc(truePrpTerm(exponent, sum), exponent);
    writeBelow(folder, fmt::format("{}/proof/{}", exponent, sum),
               crcIsLast ? bytes.substr(4) + bytes.substr(0, 4) : bytes);
  }
}

void writeBelow(const Folder& folder, const std::string& name, const std::string& bytes) {
  std::filesystem::create_directories((folder / name).parent_path());
  folder.write(name, bytes);
}

}  // namespace culehmer::test
