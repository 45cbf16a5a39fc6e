#include "kinds/pminus1/stage1.h"

#include <algorithm>
#include <span>
#include <utility>

#include "kinds/pminus1/card_memory.h"
#include "loop/batch_sizer.h"

namespace culehmer {
namespace {

constexpr Register kPower = 0;

// `count` bits, of which the lowest is bit `from`. A shift of the whole number would copy up to 180 MB.
mpz_class bitsOf(const mpz_class& number, std::uint64_t from, std::uint64_t count) {
  const std::span all(mpz_limbs_read(number.get_mpz_t()), mpz_size(number.get_mpz_t()));
  const std::span rest = all.subspan(from / GMP_NUMB_BITS);
  mpz_class bits;
  mpz_import(bits.get_mpz_t(), std::min<std::size_t>(rest.size(), count / GMP_NUMB_BITS + 2), -1,
             sizeof(mp_limb_t), 0, 0, rest.data());
  bits >>= static_cast<mp_bitcnt_t>(from % GMP_NUMB_BITS);
  mpz_fdiv_r_2exp(bits.get_mpz_t(), bits.get_mpz_t(), static_cast<mp_bitcnt_t>(count));
  return bits;
}

class Stage1Stepper final : public Stepper {
 public:
  Stage1Stepper(std::unique_ptr<Engine> engine, StageHistory& history, const SealedResidue& power)
      : engine_(std::move(engine)),
        history_(history),
        power_(power),
        bits_(history.good().iterations),
        place_(history.good().term.exponent, history.lastGoodIteration()) {}

  [[nodiscard]] std::uint64_t iteration() const override { return place_.iteration; }

  RoundOff advance(std::uint64_t until, const LoopSettings& settings) override {
    const std::uint64_t count = std::min(batches_.size(), until - iteration());
    const mpz_class next = bitsOf(power_.value, bits_ - iteration() - count, count);
    const RoundOff roundOff =
        batches_.run(count, settings, [&] { return engine_->squareAndTriple(kPower, count, next); });
    place_.advance(count);
    return roundOff;
  }

  [[nodiscard]] bool wantsSave(const LoopSettings& /*settings*/) const override { return false; }

  std::future<std::optional<Sample>> handOver(Milestone milestone) override {
    return history_.accept(engine_->readSealed(kPower), place_, {}, std::move(milestone), [&power = power_] {
      if (sealOf(power.value) != power.seal)
        throw ChecksumFailure("the exponent of stage 1 has changed in the computer's own memory");
    });
  }

 private:
  std::unique_ptr<Engine> engine_;
  StageHistory& history_;
  const SealedResidue& power_;
  std::uint64_t bits_;
  Place place_;
  BatchSizer batches_;
};

}  // namespace

void Stage1::run(EngineSource& engines, UserLink& user) { runLoop(kStage1Workload, engines, user); }

std::unique_ptr<Stepper> Stage1::resumeOn(std::unique_ptr<Engine> engine, const LoopSettings& /*settings*/) {
  requireChecks(*engine);
  writeSealed(*engine, kPower, good().term);
  return std::make_unique<Stage1Stepper>(std::move(engine), *this, power_);
}

}  // namespace culehmer
