// The seam between the primality tests and the arithmetic.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <cstdint>
#include <future>
#include <memory>
#include <string_view>

#include "common/length_floor.h"
#include "engine/round_off.h"
#include "math/checksum.h"
#include "math/mersenne.h"

namespace culehmer {

// A register's number, from 0 up. A register takes memory from the first time that it is written.
using Register = unsigned;

// What a run of products has to say for itself.
struct BatchReport {
  RoundOff roundOff;

  // 0 unless a checksum failed. The same wrong arithmetic gives the same number again.
  std::uint64_t checksumFault = 0;

  // For a run that follows this one. The first fault stands.
  BatchReport& operator+=(const BatchReport& later) {
    roundOff += later.roundOff;
    if (checksumFault == 0) checksumFault = later.checksumFault;
    return *this;
  }
};

class Spectra;

// Arithmetic modulo one Mersenne number 2^p − 1. One thread at a time may use an engine.
class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  // As `--engine` takes it.
  [[nodiscard]] virtual std::string_view name() const = 0;

  // The transform's length in words; 0 for an exact engine, which has none.
  [[nodiscard]] virtual std::uint64_t length() const = 0;

  // Whether it runs the checksums that its Workload asked for. If so, a run of squarings reports any fault
  // since the register was written, and the future of any read throws ChecksumFailure for a wrong value.
  [[nodiscard]] virtual bool hasChecksums() const { return false; }

  // `residue` is from 0 to 2^p − 2.
  virtual void write(Register to, const mpz_class& residue) = 0;

  // The residue that the register holds now. The slow part of the conversion is left to the future's `get`,
  // which any thread may call, while the engine works on or after it is gone.
  [[nodiscard]] virtual std::future<mpz_class> read(Register from) = 0;

  // As `read`, with the residue's seal. An engine that has checksums gives the one that it has followed.
  [[nodiscard]] virtual std::future<SealedResidue> readSealed(Register from);

  // As `read`, for the low 64 bits, which an engine may get with far less work.
  [[nodiscard]] virtual std::future<std::uint64_t> readLow64(Register from);

  virtual void copy(Register to, Register from) = 0;

  // x ← x², `count` times. A call costs about one squaring more than it does, so ask for many.
  [[nodiscard]] virtual BatchReport square(Register x, std::uint64_t count) = 0;

  // s ← s² − 2, `count` times, where the register holds s · 2^shift. Each step doubles the shift modulo p.
  [[nodiscard]] virtual BatchReport squareMinusTwo(Register x, std::uint64_t count, std::uint64_t shift) = 0;

  // x ← x · factor. Equal factors can have twice the round-off that `square` has.
  [[nodiscard]] virtual BatchReport multiply(Register x, Register factor) = 0;

  // x ← x^(2^count) · factor^bits, for bits below 2^count: a squaring for each bit from the top down, and a
  // product where it is set. The factor is another register.
  [[nodiscard]] virtual BatchReport squareAndMultiply(Register x, std::uint64_t count, const mpz_class& bits,
                                                      Register factor);

  // The same with a factor of 3, at nearly the price of the squarings alone. Only for a Workload that
  // triples.
  [[nodiscard]] virtual BatchReport squareAndTriple(Register x, std::uint64_t count, const mpz_class& bits);

  // Takes the memory for all of the slots at once, or throws CardBusy. The engine must outlive them. Only for
  // a Workload that keeps spectra.
  [[nodiscard]] virtual std::unique_ptr<Spectra> openSpectra(std::size_t slots);
};

// The most that a job will ask of its engine, which decides the memory that it needs. The defaults are
// Lucas-Lehmer's, which a bench and a second opinion run too.
struct Workload {
  unsigned registers = 2;
  bool multiplies = false;
  bool checksums = false;   // on every iteration of `squareMinusTwo`
  bool sharesCard = false;  // with other tests
  bool triples = false;
  bool keepsSpectra = false;
  double spareBits = 0;  // in a word, below the most that the length takes: see spareBitsFor

  // Work that multiplies registers has the Gerbicz-Li check instead. Factoring has no other check, so it
  // always has them.
  [[nodiscard]] bool hasChecksums() const { return (checksums && !multiplies) || triples || keepsSpectra; }
};

// What a job can expect of an engine before it opens one.
struct EngineOutlook {
  double microseconds = 0;  // for a squaring, roughly

  std::uint64_t totalBytes = 0;   // of the card
  std::uint64_t freeBytes = 0;    // now, with no margin taken off
  std::uint64_t engineBytes = 0;  // the most that it takes, but for the slots of its spectra
  std::uint64_t slotBytes = 0;
  std::size_t mostTerms = 0;  // of one convolution

  // In squarings: a product of spectra, and a convolution for each of its taps, terms and results. A result
  // costs one product more when it is first used.
  double productCost = 0;
  double convolutionCost = 0;
};

// Where a test gets its engines.
class EngineSource {
 public:
  EngineSource() = default;
  EngineSource(const EngineSource&) = delete;
  EngineSource& operator=(const EngineSource&) = delete;
  virtual ~EngineSource() = default;

  // An engine for 2^exponent − 1 that is exact, or has a length above the floor.
  // Drop the previous engine first: both may not fit in the card's memory.
  [[nodiscard]] virtual std::unique_ptr<Engine> open(std::uint64_t exponent, const LengthFloor& floor,
                                                     Workload workload) = 0;

  // Of the engine that `open` would give now, and it throws as that does for want of a card or a length.
  // Unless it is overridden, it is that of exact arithmetic on the CPU.
  [[nodiscard]] virtual EngineOutlook outlook(std::uint64_t exponent, const LengthFloor& floor,
                                              Workload workload);

  // An engine of another name than `first`, to repeat its squarings; null if there is none that is fast
  // enough.
  [[nodiscard]] virtual std::unique_ptr<Engine> openOther(std::uint64_t exponent, std::string_view first) = 0;

  // The plan that `open` last chose has failed. False if there is no other, and else `open` gives that from
  // now on.
  [[nodiscard]] virtual bool passOverLast() = 0;

  // Another plan has done what those could not, so the card is not to blame, and later runs should avoid them
  // too.
  virtual void rememberPassedOver() = 0;
};

}  // namespace culehmer
