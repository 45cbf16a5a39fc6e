#include "kinds/pminus1/stage2_plan.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

namespace culehmer {
namespace {

struct Stride {
  std::uint64_t size = 0;
  std::uint64_t degree = 0;
  std::uint64_t largestPrime = 0;  // in it, as all the smaller ones are
  std::uint64_t nextPrime = 0;
};

// Multiples of 2 · 3 · 5 ... cover the most numbers for their degree.
std::vector<Stride> goodStrides() {
  constexpr std::array<std::uint64_t, 6> kPrimes = {2, 3, 5, 7, 11, 13};
  std::vector<Stride> strides;
  std::uint64_t primorial = 1;
  std::uint64_t totient = 1;
  for (std::size_t i = 0; i + 1 < kPrimes.size(); ++i) {
    primorial *= kPrimes[i];
    totient *= kPrimes[i] - 1;
    for (std::uint64_t k = i == 0 ? 2 : 1; k < kPrimes[i + 1]; ++k)
      strides.push_back({k * primorial, k * totient / 2, kPrimes[i], kPrimes[i + 1]});
  }
  return strides;
}

const std::vector<Stride>& allStrides() {
  static const std::vector<Stride> kStrides = goodStrides();
  return kStrides;
}

// A value takes two products for its term, one to come out of the convolution and one to join the others.
Stage2Plan withSweep(Stage2Plan plan, std::uint64_t sweep, const Stage2Offer& offer) {
  constexpr double kProductsForFirstTerm = 100;
  plan.sweep = sweep;
  const auto degree = static_cast<double>(plan.degree);
  const double inTree = degree * (2 + std::log2(degree));  // results of its convolutions
  const double products = static_cast<double>(plan.stride) / 4 + 8 * degree + inTree + kProductsForFirstTerm;
  plan.setUpCost = products * offer.productCost + 4 * inTree * offer.convolutionCost;
  const auto moved = static_cast<double>(plan.degree + 1 + std::bit_ceil(plan.terms()) + sweep);
  plan.valuesCost = static_cast<double>(plan.values) *
                    (4 * offer.productCost + offer.convolutionCost * moved / static_cast<double>(sweep));
  return plan;
}

// With the longest sweep that fits, and with the longest whose terms need no padding to a power of 2.
std::vector<Stage2Plan> plansWith(const Stride& stride, const Coverage& start, std::uint64_t b2,
                                  const Stage2Offer& offer) {
  Stage2Plan plan{.start = start, .stride = stride.size, .degree = stride.degree};
  const std::uint64_t half = stride.size / 2;
  plan.first = (start.to + half) / stride.size;
  if (plan.first < plan.degree || plan.spectra() >= offer.spectra || plan.terms() >= offer.mostTerms)
    return {};
  const std::uint64_t end = start.from > start.whole ? std::max(b2, start.multiplier * start.from) : b2;
  plan.values = (end + half - 1) / stride.size + 1 - plan.first;

  const std::uint64_t enough = 8 * plan.degree + 32;  // more memory would gain next to nothing
  const std::uint64_t longest =
      std::min({offer.spectra - plan.spectra(), offer.mostTerms - plan.terms(), plan.values, enough});
  std::vector<Stage2Plan> plans = {withSweep(plan, longest, offer)};
  if (const std::uint64_t unpadded = std::bit_floor(plans.front().terms()); unpadded > plan.terms())
    plans.push_back(withSweep(plan, unpadded - plan.terms(), offer));
  return plans;
}

}  // namespace

// The first of s, sq, sq² ... that is above `from` is at most q · from.
void Coverage::extendTo(std::uint64_t end) {
  to = end;
  if (from == whole || to >= multiplier * from) whole = from = to;
}

Coverage Stage2Plan::coverageAfter(std::uint64_t done) const {
  Coverage covered = start;
  if (done != 0) covered.extendTo((first + done) * stride - stride / 2);
  return covered;
}

Stage2Room roomWith(const std::function<Stage2Offer(std::uint64_t degree)>& offerFor) {
  Stage2Room room;
  for (const Stride& stride : allStrides()) {
    if (!room.contains(stride.degree)) room[stride.degree] = offerFor(stride.degree);
  }
  return room;
}

std::optional<Stage2Plan> planStage2(const Coverage& covered, Bounds bounds, const Stage2Room& room) {
  std::optional<Stage2Plan> best;
  const auto consider = [&](const Stride& stride, const Coverage& start) {
    for (const Stage2Plan& plan : plansWith(stride, start, bounds.b2, room.at(stride.degree))) {
      if (!best || plan.cost() < best->cost()) best = plan;
    }
  };
  for (const Stride& stride : allStrides()) {
    if (stride.largestPrime > bounds.b1) break;  // only stage 1 can cover that one
    const std::uint64_t from = std::max(covered.whole, bounds.b2 / stride.nextPrime);
    consider(stride, {.whole = covered.whole, .from = from, .to = from, .multiplier = stride.nextPrime});
    if (covered.to > covered.from && stride.largestPrime < covered.multiplier) consider(stride, covered);
  }
  return best;
}

std::vector<std::uint64_t> offsetsOf(std::uint64_t stride) {
  std::vector<std::uint64_t> offsets;
  for (std::uint64_t j = 1; j < stride / 2; ++j) {
    if (std::gcd(j, stride) == 1) offsets.push_back(j);
  }
  return offsets;
}

}  // namespace culehmer
