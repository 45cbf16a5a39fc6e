#include "kinds/prp/proof.h"

#include <future>
#include <string>
#include <vector>

#include "common/hashes.h"
#include "math/mersenne.h"
#include "math/proof_layout.h"

namespace culehmer {
namespace {

constexpr Register kSpare = 0;
constexpr Register kFirstFree = 1;

// A power takes a squaring for each bit of the hash and a product for half of them, and one product follows.
constexpr std::uint64_t productsPerMerge(unsigned hashBits) { return hashBits * 3 / 2 - 2; }

// Each h depends on B and on every middle so far.
class HashChain {
 public:
  HashChain(std::uint64_t exponent, const mpz_class& last, unsigned bits)
      : ring_(exponent), bits_(bits), digest_(sha3(ring_.toBytes(last))) {}

  mpz_class next(const mpz_class& middle) {
    digest_ = sha3(digest_ + ring_.toBytes(middle));
    mpz_class hash;
    mpz_import(hash.get_mpz_t(), digest_.size(), -1, 1, 0, 0, digest_.data());
    return hash % (mpz_class(1) << bits_);
  }

 private:
  Mersenne ring_;
  unsigned bits_;
  std::string digest_;
};

// The middle of a claim that has been halved once for each of `hashes` is the middles of all its pieces,
// merged in pairs as the verifier merges their ends. That takes one register for each halving.
struct MiddleBuilder {
  using ComingTerm = std::future<std::optional<PrpTerm>>;

  // A term takes about as long to read as the card takes over a power, so the two go side by side.
  [[nodiscard]] ComingTerm fetch(std::uint64_t at) const { return std::async(std::launch::async, terms, at); }

  // Merges the pieces from `first`, at `iteration`, on that are alike in their first `depth` halvings.
  [[nodiscard]] bool merge(ComingTerm first, std::uint64_t iteration, unsigned depth, Register to) const {
    if (depth == hashes.size()) {
      const std::optional<PrpTerm> term = first.get();
      if (term) calculator.write(to, term->value);
      return term.has_value();
    }
    if (!merge(std::move(first), iteration, depth + 1, to)) return false;
    const std::uint64_t later = iteration + spanAfter(exponent, depth + 1);
    ComingTerm next = fetch(later);
    calculator.raise(to, hashes[depth], kSpare);
    if (!merge(std::move(next), later, depth + 1, to + 1)) return false;
    calculator.multiply(to, to + 1);
    return true;
  }

  std::uint64_t exponent;
  const std::vector<mpz_class>& hashes;
  const TermSource& terms;
  Calculator& calculator;
};

constexpr Register kA = kFirstFree;
constexpr Register kB = kFirstFree + 1;
constexpr Register kMiddle = kFirstFree + 2;

// Whether `squarings` take what is in kA to the part's last term.
bool partHolds(const Proof& proof, const ProofPart& part, std::uint64_t squarings, Calculator& calculator) {
  if (part.last == 0) return false;
  HashChain chain(proof.exponent, part.last, proof.hashBits);
  calculator.write(kB, part.last);
  for (const mpz_class& middle : part.middles) {
    if (middle == 0) return false;
    const mpz_class hash = chain.next(middle);
    calculator.square(kB, squarings % 2);  // an odd claim grows by one, so that it can be halved
    squarings = spanAfter(squarings, 1);
    calculator.write(kMiddle, middle);
    calculator.raise(kA, hash, kSpare);
    calculator.multiply(kA, kMiddle);
    calculator.raise(kMiddle, hash, kSpare);
    calculator.multiply(kB, kMiddle);
  }
  calculator.square(kA, squarings);
  const mpz_class reached = calculator.read(kA);
  return reached != 0 && reached == calculator.read(kB);  // 0 would agree with anything times 0
}

}  // namespace

ProofPart buildProof(const PrpTerm& last, unsigned power, const TermSource& terms, Calculator& calculator) {
  ProofPart part{.last = last.value};
  HashChain chain(last.exponent, last.value, Proof().hashBits);
  std::vector<mpz_class> hashes;
  const MiddleBuilder builder{last.exponent, hashes, terms, calculator};
  const std::uint64_t merges = (std::uint64_t{1} << power) - 1 - power;  // level i takes 2^i − 1
  calculator.showProgress("Building the proof", merges * productsPerMerge(Proof().hashBits));
  for (unsigned level = 0; level < power; ++level) {
    const std::uint64_t first = spanAfter(last.exponent, level + 1);
    if (!builder.merge(builder.fetch(first), first, 0, kFirstFree)) break;
    part.middles.push_back(calculator.read(kFirstFree));
    hashes.push_back(chain.next(part.middles.back()));
  }
  return part;
}

bool proofHolds(const Proof& proof, Calculator& calculator) {
  const std::uint64_t eachPart = spanAfter(proof.exponent / proof.parts.size(), proof.power()) +
                                 2 * productsPerMerge(proof.hashBits) * proof.power();
  calculator.showProgress("Verifying the proof", proof.parts.size() * eachPart);
  calculator.write(kA, kPrpBase);
  calculator.square(kA, proof.exponent % proof.parts.size());
  for (const ProofPart& part : proof.parts) {
    if (!partHolds(proof, part, proof.exponent / proof.parts.size(), calculator)) return false;
    calculator.write(kA, part.last);
  }
  return true;
}

}  // namespace culehmer
