// What a search is given to try.
#include "engine/fused/plans/proposals.h"

#include <gtest/gtest.h>

#include <set>

#include "engine/fused/fused_family.h"
#include "engine/fused/plans/hints.h"
#include "engine/fused/plans/plans.h"
#include "tests/engine/gmp_oracle.h"
#include "tests/engine/host/host_device.h"

namespace culehmer::test {
namespace {

gpu::DeviceInfo geForce() {
  gpu::DeviceInfo card = hostDeviceInfo();
  card.capability = 89;
  card.sharedBytesPerBlock = std::size_t{99} << 10;
  card.sharedBytesPerMultiprocessor = std::size_t{100} << 10;
  return card;
}

void expectLaunchable(const EngineFamily& family, std::uint64_t length, const std::string& variant) {
  SCOPED_TRACE(variant);
  ASSERT_TRUE(family.isVariant(variant) && family.variantRunsOn(length, variant, geForce()));
  EXPECT_EQ(Variant::parse(variant).value().text(), variant);
  for (const gpu::KernelSource& kernel : family.kernels(length, variant, geForce(), {})) {
    EXPECT_LE((kernel.sharedBytes + 1024) * kernel.blocksPerMultiprocessor,
              geForce().sharedBytesPerMultiprocessor);
    EXPECT_LE(kernel.threads * kernel.blocksPerMultiprocessor, 1024);
  }
}

TEST(Proposals, AreSeveralAndFitTheCardAtLengthsOfRealWork) {
  for (const EngineFamily* family : {&fusedFamily(), &hybridFamily()}) {
    for (const std::uint64_t length : {3072 * kK, 4320 * kK, 6720 * kK, 8192 * kK, 10752 * kK}) {
      const std::vector<std::string> near = family->variantsNear(length, kUsualVariant, geForce());
      EXPECT_GE(std::set(near.begin(), near.end()).size(), 10U) << length / kK;
      for (const std::string& variant : near) expectLaunchable(*family, length, variant);
    }
  }
}

TEST(Proposals, StartWithTheBuiltInPlanItself) {
  const std::string first = hybridFamily().variantsNear(4096 * kK, kUsualVariant, geForce()).front();
  EXPECT_EQ(hybridFamily().kernels(4096 * kK, first, geForce(), {}).front().text(),
            hybridFamily().kernels(4096 * kK, kUsualVariant, geForce(), {}).front().text());
}

TEST(Proposals, NeedNoKernelOfTheOtherPassCompiledAgain) {
  const auto kernelsOf = [](const char* variant) {
    std::set<std::string> texts;
    for (const gpu::KernelSource& kernel : hybridFamily().kernels(8192 * kK, variant, geForce(), {}))
      texts.insert(kernel.text());
    return texts;
  };
  const auto newKernels = [&](const char* variant) {
    std::set<std::string> both = kernelsOf("usual");
    const std::size_t usual = both.size();
    both.merge(kernelsOf(variant));
    return both.size() - usual;
  };
  EXPECT_EQ(newKernels("rows=8x8x8x4/2/512/2"), 1U);
  EXPECT_EQ(newKernels("columns=8x8x8x4/2/512/1"), 3U);
}

TEST(Proposals, KeepHybridWithinAGeForceEvenOnALargerCard) {
  for (const std::string& variant :
       hybridFamily().variantsNear(10752 * kK, kUsualVariant, hostDeviceInfo())) {
    for (const gpu::KernelSource& kernel : hybridFamily().kernels(10752 * kK, variant, hostDeviceInfo(), {}))
      EXPECT_LE((kernel.sharedBytes + 1024) * kernel.blocksPerMultiprocessor, 100 * kK) << variant;
  }
}

TEST(Hints, FollowThePercentagesOfAVariant) {
  const kernels::Plan plan = planFor(fusedPlans(), 8192 * kK, SIZE_MAX)->plan;
  const auto hintsOf = [&](const char* text) {
    return hintsFor(plan, hostDeviceInfo(), Variant::parse(text).value()).column;
  };
  EXPECT_EQ(hintsOf("keep=25").keptOutputs, plan.column.outer / 4);
  EXPECT_EQ(hintsOf("keep=25").lookAhead, 0);
  EXPECT_GT(hintsOf("keep=0").lookAhead, 0);
  EXPECT_EQ(hintsOf("stagger=200").staggerCycles, 2 * hintsOf("usual").staggerCycles);
  for (const char* bad : {"keep=101", "keep=", "stagger=-1", "stagger=401", "keep=1=2"})
    EXPECT_FALSE(Variant::parse(bad)) << bad;
}

TEST(Proposals, AreRefusedForAnotherLengthOrWithWhatNoKernelTakes) {
  for (const char* variant :
       {"rows=8x16x1x8/2/128/4,columns=8x16x1x8/2/128/4", "rows=16x16x1x8/2/250/2", "rows=16x16x1x8/2/2048/1",
        "rows=16x16x1x8/4/256/2", "rows=64x4x1x8/2/256/2", "rows=99x99x99x99/4/9999/99"}) {
    EXPECT_FALSE(hybridFamily().variantRunsOn(8192 * kK, variant, geForce())) << variant;
  }
}

TEST(Proposals, AgreeWithGmpOnTheHost) {
  constexpr std::uint64_t kLength = 24 * kK;
  constexpr std::uint64_t kExponent = 430007;
  const std::vector<std::string> near = hybridFamily().variantsNear(kLength, kUsualVariant, hostDeviceInfo());
  const auto isOfHints = [&](const std::string& variant) { return variant.starts_with(near.front()); };
  const auto first = static_cast<std::size_t>(std::ranges::count_if(near, isOfHints));
  for (const std::size_t index : {first, first + 1}) {  // other sides, and other radices
    SCOPED_TRACE(near.at(index));
    expectLucasLehmerSteps(*hybridFamily().open(kLength, near[index], makeHostDevice(), kExponent, {}),
                           kExponent, 2, 5);
  }
}

}  // namespace
}  // namespace culehmer::test
