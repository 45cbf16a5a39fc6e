#include "support/faulty_engines.h"

#include <algorithm>
#include <stdexcept>

#include "common/errors.h"
#include "engine/gmp/gmp_engine.h"
#include "math/mersenne.h"

namespace culehmer::test {
namespace {

class FaultyEngine final : public Engine {
 public:
  FaultyEngine(FaultyEngines& source, std::uint64_t exponent, std::uint64_t length, Workload workload)
      : source_(source),
        ring_(exponent),
        length_(length),
        workload_(workload),
        exact_(makeGmpEngine(exponent)) {
    ++source_.openNow;
  }
  FaultyEngine(const FaultyEngine&) = delete;
  FaultyEngine& operator=(const FaultyEngine&) = delete;
  ~FaultyEngine() override { --source_.openNow; }

  [[nodiscard]] std::string_view name() const override { return "first"; }
  [[nodiscard]] std::uint64_t length() const override { return length_; }

  [[nodiscard]] bool hasChecksums() const override { return source_.canChecksum && workload_.checksums; }

  void write(Register to, const mpz_class& residue) override {
    if (to >= workload_.registers) throw std::logic_error("the job takes more registers than it asked for");
    if (source_.beforeWrite) source_.beforeWrite(residue);
    exact_->write(to, moved(residue));
  }

  void copy(Register to, Register from) override { write(to, exact_->read(from).get()); }

  std::future<mpz_class> read(Register from) override {
    ++source_.reads;
    const mpz_class value = moved(exact_->read(from).get());
    return std::async(std::launch::deferred, [value, isWrong = checksumFault_ != 0] {
      if (isWrong) throw ChecksumFailure("the checksum failed on the way from the card");
      return mpz_class(value);
    });
  }

  std::future<SealedResidue> readSealed(Register from) override {
    auto pending = Engine::readSealed(from);
    return std::async(std::launch::deferred, [pending = std::move(pending),
                                              isDamaged = source_.reads == source_.damagedRead]() mutable {
      SealedResidue residue = pending.get();
      if (isDamaged) residue.value ^= 32;
      return residue;
    });
  }

  BatchReport square(Register x, std::uint64_t count) override {
    return run(x, count, 0,
               [&](std::uint64_t steps, std::uint64_t /*shift*/) { return exact_->square(x, steps); });
  }

  BatchReport multiply(Register x, Register factor) override {
    if (!workload_.multiplies) throw std::logic_error("the job did not ask for products");
    return run(x, 1, 0, [&](std::uint64_t steps, std::uint64_t /*shift*/) {
      return steps == 0 ? BatchReport() : exact_->multiply(x, factor);
    });
  }

  BatchReport squareMinusTwo(Register x, std::uint64_t count, std::uint64_t shift) override {
    return run(x, count, shift, [&](std::uint64_t steps, std::uint64_t from) {
      return exact_->squareMinusTwo(x, steps, from);
    });
  }

 private:
  using Steps = std::function<BatchReport(std::uint64_t count, std::uint64_t shift)>;

  mpz_class moved(const mpz_class& value) {
    if (++source_.moves != source_.damagedMove) return value;
    noteChange(32);
    return ring_.reduce(value ^ 32);
  }

  // The first fault stands, and the same change gives the same number.
  void noteChange(const mpz_class& change) {
    if (hasChecksums() && change != 0 && checksumFault_ == 0) checksumFault_ = 1 + sealOf(abs(change));
  }

  BatchReport run(Register x, std::uint64_t count, std::uint64_t shift, const Steps& takeSteps) {
    source_.longestCall = std::max(source_.longestCall, count);
    RoundOff roundOff{.max = 0.125, .products = count};
    const std::uint64_t end = source_.squarings + count;
    const auto runTo = [&](std::uint64_t squarings) {
      takeSteps(squarings - source_.squarings, shift);
      shift = ring_.shiftAfter(shift, squarings - source_.squarings);
      source_.squarings = squarings;
    };
    for (const Fault& fault : source_.faults) {
      const bool isPast = fault.at <= source_.squarings;
      if (fault.at > end || (isPast && !fault.lasts)) continue;
      runTo(isPast ? end : fault.at);
      FaultSite site{ring_.exponent(), length_, ring_.unshifted(exact_->read(x).get(), shift), roundOff.max};
      const mpz_class before = site.value;
      fault.strike(site);
      noteChange(site.value - before);
      exact_->write(x, ring_.shifted(ring_.reduce(site.value), shift));
      roundOff.max = site.roundOff;
    }
    runTo(end);
    return {roundOff, checksumFault_};
  }

  FaultyEngines& source_;
  Mersenne ring_;
  std::uint64_t length_;
  Workload workload_;
  std::unique_ptr<Engine> exact_;
  std::uint64_t checksumFault_ = 0;
};

}  // namespace

std::unique_ptr<Engine> FaultyEngines::open(std::uint64_t exponent, const LengthFloor& floor,
                                            Workload workload) {
  if (openNow != 0) throw std::logic_error("two engines at once may not fit in a card");
  if (workload.registers > mostRegisters) throw UnfitWork("the card is too small");
  const std::uint64_t length = (floor.of("first") / 1024 + 1) * 1024;
  if (beforeOpen) beforeOpen(exponent, length);
  lastFloor = floor;
  openedLengths.push_back(length);
  return std::make_unique<FaultyEngine>(*this, exponent, length, workload);
}

std::unique_ptr<Engine> FaultyEngines::openOther(std::uint64_t exponent, std::string_view first) {
  if (openNow != 0 || first != "first") throw std::logic_error("the first engine is misnamed or still open");
  if (!hasOther) return nullptr;
  ++openedOthers;
  return makeGmpEngine(exponent);
}

}  // namespace culehmer::test
