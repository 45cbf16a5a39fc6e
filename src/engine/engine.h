// The seam between the primality tests and the arithmetic.
#pragma once

#include <gmpxx.h>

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
};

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

  // Whether it runs the checksums that its Workload asked for. If so, `squareMinusTwo` reports any fault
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
};

// The most that a job will ask of its engine, which decides the memory that it needs. The defaults are
// Lucas-Lehmer's, which a bench and a second opinion run too.
struct Workload {
  unsigned registers = 2;
  bool multiplies = false;
  bool checksums = false;   // on every iteration of `squareMinusTwo`
  bool sharesCard = false;  // with other tests

  // Work that multiplies has the Gerbicz-Li check instead.
  [[nodiscard]] bool hasChecksums() const { return checksums && !multiplies; }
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

  // An engine of another name than `first`, to repeat its squarings; null if there is none that is fast
  // enough.
  [[nodiscard]] virtual std::unique_ptr<Engine> openOther(std::uint64_t exponent, std::string_view first) = 0;
};

}  // namespace culehmer
