// The kernels' arithmetic in GF(Q²), against the plain kind. It puts off its folds, so the ends of each range
// matter most.
#include <gtest/gtest.h>

#include <random>
#include <utility>

#include "engine/fused/fields/modular_dft.cuh"

namespace culehmer::kernels {
namespace {

// Each has roots for all of the radices below. The one needs few folds, and the other many.
using Primes = testing::Types<Constant<263450879>, Constant<698100479>>;

template <class Prime>
class ModularField : public testing::Test {
 protected:
  static constexpr int kQ = Prime::kValue;
  static constexpr ExactField kField{kQ};
  static constexpr long long kFolded = Bounded<kQ>::kFolded;

  static ExactPoint exact(Modular<kQ> z) { return {z.re % kQ, z.im % kQ}; }
  static std::pair<int, int> parts(ExactPoint z) { return {kField.least(z.re), kField.least(z.im)}; }
  static ExactPoint minus(ExactPoint a, ExactPoint b) { return {(a.re - b.re) % kQ, (a.im - b.im) % kQ}; }

  // Mostly at the ends.
  Modular<kQ> pointWithin(long long bound) {
    const auto part = [&] {
      const auto size = static_cast<int>(random_() % 4 == 0 ? random_() % bound : bound - random_() % 2);
      return random_() % 2 == 0 ? size : -size;
    };
    return {part(), part()};
  }

  // The point that it stands for is 2^32 times smaller.
  std::pair<ModularRoot<kQ>, ExactPoint> rootWithin(long long bound) {
    const Modular<kQ> z = pointWithin(bound);
    return {{z.re, z.im}, overMontgomery(exact(z))};
  }

  static ExactPoint overMontgomery(ExactPoint z) { return kField.times(z, {kField.inverse(1LL << 32), 0}); }

  static void expectWithin(long long bound, Modular<kQ> found, ExactPoint expected) {
    ASSERT_LE(std::max(std::abs(found.re), std::abs(found.im)), bound);
    ASSERT_EQ(parts(exact(found)), parts(expected));
  }

  template <Direction D, int N>
  void expectDft() {
    SCOPED_TRACE(N);
    for (int trial = 0; trial < 100; ++trial) {
      Modular<kQ> x[N];
      ExactPoint given[N];
      const int end = static_cast<int>(kReduced<kQ>);
      for (int m = 0; m < N; ++m)
        given[m] = exact(x[m] = trial == 0 ? Modular<kQ>{end, -end} : pointWithin(end));
      dft<D>(x);
      for (int k = 0; k < N; ++k) {
        const ExactPoint step = kField.root(N, D == Direction::kForward ? k : N - k);
        ExactPoint sum{};
        for (int m = N - 1; m >= 0; --m) sum = minus(kField.times(sum, step), minus({}, given[m]));
        ASSERT_EQ(parts(exact(x[k])), parts(sum));
      }
    }
  }

  template <int... N>
  void expectDfts() {
    (expectDft<Direction::kForward, N>(), ...);
    (expectDft<Direction::kInverse, N>(), ...);
  }

 private:
  std::mt19937 random_{1};  // NOLINT(bugprone-random-generator-seed,cert-msc32-c,cert-msc51-cpp)
};

TYPED_TEST_SUITE(ModularField, Primes);

TYPED_TEST(ModularField, HasRootsThatBehaveAsComplexOnesDo) {
  constexpr ExactField kExact = TestFixture::kField;
  const ExactPoint root = kExact.root(TestFixture::kQ + 1);
  EXPECT_EQ(this->parts(kExact.times(root, {root.re, -root.im})), std::pair(1, 0));
  for (const int order : {2, 3, 5, 7, 11}) EXPECT_NE(this->parts(kExact.root(order)), std::pair(1, 0));
  EXPECT_EQ(this->parts(kExact.root(4)), std::pair(0, -1));
}

TYPED_TEST(ModularField, MultipliesAtTheEndsOfItsRanges) {
  constexpr int kPrime = TestFixture::kQ;
  constexpr ExactField kExact = TestFixture::kField;
  for (int trial = 0; trial < 10000 && !this->HasFailure(); ++trial) {
    const Modular<kPrime> loose = this->pointWithin(kAnyInt);
    const ExactPoint z = this->exact(loose);
    const auto [root, w] = this->rootWithin(kPrime / 2);
    const auto [nudge, v] = this->rootWithin(kPrime / 2);
    const auto [scale, s] = this->rootWithin(TestFixture::kFolded);
    this->expectWithin(TestFixture::kFolded, reduced(loose), z);
    this->expectWithin(kReduced<kPrime>, loose * nudged(root, nudge), kExact.times(z, kExact.times(w, v)));
    this->expectWithin(kReduced<kPrime>, scaledPoint(loose, ModularScale<kPrime>{scale.re}),
                       kExact.times(z, {s.re, 0}));
    this->expectWithin(kReduced<kPrime>, loose * scaledRoot(root, ModularScale<kPrime>{scale.re}),
                       kExact.times(z, kExact.times(w, {s.re, 0})));
  }
}

TYPED_TEST(ModularField, MultipliesMirrorPairsAtTheEndsOfTheirRange) {
  constexpr int kPrime = TestFixture::kQ;
  constexpr ExactField kExact = TestFixture::kField;
  for (int trial = 0; trial < 10000 && !this->HasFailure(); ++trial) {
    const bool isSquare = trial % 2 == 0;
    Modular<kPrime> a = this->pointWithin(TestFixture::kFolded);
    Modular<kPrime> b = this->pointWithin(TestFixture::kFolded);
    const Modular<kPrime> c = isSquare ? a : this->pointWithin(TestFixture::kFolded);
    const Modular<kPrime> d = isSquare ? b : this->pointWithin(TestFixture::kFolded);
    const auto [root, w] = this->rootWithin(kRootBound<kPrime>);
    const ExactPoint factor =
        kExact.times(this->minus(kExact.times(w, kExact.root(8)), {-1, 0}), {kExact.inverse(4), 0});
    const ExactPoint t = kExact.times(factor, kExact.times(this->minus(this->exact(a), this->exact(b)),
                                                           this->minus(this->exact(c), this->exact(d))));
    const ExactPoint first = this->minus(kExact.times(this->exact(a), this->exact(c)), t);
    const ExactPoint second = this->minus(kExact.times(this->exact(b), this->exact(d)), t);
    const PairFactor<kPrime> given = plusQuarter(quarterOfRotated<8, 1>(root));
    isSquare ? squarePair(a, b, given) : multiplyPair(a, b, c, d, given);
    this->expectWithin(kReduced<kPrime>, a, this->overMontgomery(first));
    this->expectWithin(kReduced<kPrime>, b, this->overMontgomery(second));
  }
}

TYPED_TEST(ModularField, DftMatchesItsDefinitionAtEveryRadix) {
  this->template expectDfts<2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 16, 18, 20, 21, 22, 24, 28, 32>();
}

}  // namespace
}  // namespace culehmer::kernels
