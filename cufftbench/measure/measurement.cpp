#include "cufftbench/measure/measurement.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <vector>

#include "cufftbench/choice/round_off_limit.h"
#include "math/mersenne.h"

namespace culehmer {
namespace {

constexpr Register kValue = 0;

// Two steps from a value of under p/4 bits do not reach the modulus, so any small modulus can check them at
// little cost. The shift spreads them round the top of the words.
void startAndCheck(Engine& engine, const Mersenne& ring, std::uint64_t& shift) {
  gmp_randclass random(gmp_randinit_lc_2exp_size, 128);
  random.seed(1);
  const mpz_class start = random.get_z_bits(static_cast<mp_bitcnt_t>(ring.exponent() / 4 - 1));
  engine.write(kValue, ring.shifted(start, shift));
  static_cast<void>(engine.squareMinusTwo(kValue, 2, shift));
  shift = ring.shiftAfter(shift, 2);

  const mpz_class modulus("18446744073709551557");  // the last prime under 2^64
  mpz_class expected = start % modulus;
  for (int step = 0; step < 2; ++step) expected = (expected * expected - 2) % modulus;
  if ((ring.unshifted(engine.read(kValue).get(), shift) - expected) % modulus != 0) {
    throw WrongResult("it squared a known value wrongly");
  }
}

}  // namespace

std::uint64_t passIterations(std::uint64_t length) {
  return std::clamp<std::uint64_t>((std::uint64_t{1} << 29) / length / 16 * 16, 48, 512);
}

std::uint64_t benchExponent(std::uint64_t length) {
  // Near the limit of most lengths in double precision, yet safe on any for the few iterations of a bench.
  constexpr double kBitsAt4M = 17.8;
  mpz_class prime = static_cast<double>(exponentAt(length, kBitsAt4M));
  mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t());
  return low64(prime);
}

Measurement measure(const std::shared_ptr<gpu::Device>& device, const EngineChoice& choice, int passes) {
  return measureAt(benchExponent(choice.length), {}, device, choice, passes);
}

Measurement measureAt(std::uint64_t exponent, Workload workload, const std::shared_ptr<gpu::Device>& device,
                      const EngineChoice& choice, int passes) {
  constexpr std::uint64_t kWarmUp = 33;
  Measurement result{.rating = {.choice = choice}, .exponent = exponent, .roundOff = {}};
  const std::unique_ptr<Engine> engine = choice.open(device, exponent, workload);
  const std::shared_ptr<void> awake = device->stayAwake();
  const Mersenne ring(result.exponent);
  std::uint64_t shift = result.exponent / 8 * 7;
  startAndCheck(*engine, ring, shift);

  const auto microsecondsFor = [&](std::uint64_t steps, RoundOff& roundOff) {
    const auto start = std::chrono::steady_clock::now();
    const BatchReport report = engine->squareMinusTwo(kValue, steps, shift);
    if (report.checksumFault != 0) throw WrongResult("its checksums failed");
    roundOff += report.roundOff;
    shift = ring.shiftAfter(shift, steps);
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
  };
  RoundOff warmUp;  // its first values are not yet of full size
  microsecondsFor(kWarmUp, warmUp);
  result.res64 = low64(ring.unshifted(engine->read(kValue).get(), shift));

  // A real test makes few calls, so what a call costs beyond its iterations is taken out.
  constexpr int kShortCalls = 3;
  double shortCall = microsecondsFor(1, result.roundOff);
  for (int i = 1; i < kShortCalls; ++i) shortCall = std::min(shortCall, microsecondsFor(1, result.roundOff));
  const std::uint64_t iterations = passIterations(choice.length);
  std::vector<double> times(passes);
  for (double& time : times) {
    const double whole = microsecondsFor(iterations + 1, result.roundOff);
    time = std::max(whole - shortCall, whole / 2) / static_cast<double>(iterations);
  }
  if (const double worst = std::max(warmUp.max, result.roundOff.max); worst > kRoundOffLimit) {
    throw WrongResult(fmt::format("its round-off reached {:.3f}", worst));
  }

  std::ranges::sort(times);
  result.rating.microseconds = (times[(passes - 1) / 2] + times[passes / 2]) / 2;
  result.spread = (times.back() - times.front()) / 2 / result.rating.microseconds;
  result.rating.largestExponent = largestSafeExponent(choice, exponent, result.roundOff);
  return result;
}

}  // namespace culehmer
