#include "cufftbench/search/contender.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "math/mersenne.h"

namespace culehmer {
namespace {

constexpr Register kValue = 0;

}  // namespace

KnownSteps::KnownSteps(std::uint64_t p) : exponent(p) {
  const Mersenne ring(p);
  gmp_randclass random(gmp_randinit_lc_2exp_size, 128);
  random.seed(1);
  start = end = random.get_z_bits(static_cast<mp_bitcnt_t>(p - 1));
  for (std::uint64_t step = 0; step < kCount; ++step) end = ring.reduce(end * end - 2);
}

Contender::Contender(const std::shared_ptr<gpu::Device>& device, const EngineChoice& choice,
                     const KnownSteps& known, ReadClock now)
    : engine_(choice.open(device, known.exponent, kWorkload)), now_(std::move(now)) {
  engine_->write(kValue, known.start);
  run(KnownSteps::kCount);
  if (engine_->read(kValue).get() != known.end) throw WrongResult("it squared a known value wrongly");
  static_cast<void>(timePass());  // the first replay of a recording is slow
}

double Contender::timePass() {
  const auto start = now_();
  run(passIterations(engine_->length()) + 1);
  return std::chrono::duration<double>(now_() - start).count();
}

void Contender::run(std::uint64_t iterations) {
  const BatchReport report = engine_->squareMinusTwo(kValue, iterations, 0);
  roundOff_ += report.roundOff;
  if (report.roundOff.max > kRoundOffLimit) throw TooShort();
  if (report.checksumFault != 0) throw WrongResult("its checksums failed");
}

TimeRatio timeAgainst(Contender& challenger, Contender& holder, double margin) {
  constexpr int kFewestPasses = 5;
  constexpr int kMostPasses = 60;
  constexpr double kSure = 3;  // standard errors
  double sum = 0;
  double sumOfSquares = 0;
  for (int passes = 1;; ++passes) {
    const double own = challenger.timePass();
    const double logRatio = std::log(own / holder.timePass());
    sum += logRatio;
    sumOfSquares += logRatio * logRatio;
    if (passes < kFewestPasses) continue;
    const double mean = sum / passes;
    const double error = std::sqrt(std::max(0.0, sumOfSquares / passes - mean * mean) / (passes - 1));
    if (kSure * error < std::max(margin, mean) || passes == kMostPasses) return {std::exp(mean), error};
  }
}

}  // namespace culehmer
