// NVRTC needs no card, so that the kernels compile for one is tested everywhere.
#include "gpu/cuda/compiler.h"

#include <cuda.h>
#include <gmock/gmock.h>

#include "engine/cufft/cufft_engine.h"
#include "engine/fused/fused_sources.h"
#include "engine/fused/plans/plans.h"
#include "gpu/memory_test.h"

namespace culehmer::gpu {
namespace {

constexpr int kCudaMajor = CUDA_VERSION / 1000;
constexpr int kOldestCapability = 60;

FusedSources someFusedKernels() {
  return FusedSources(planFor(fusedPlans(), std::uint64_t{360} * 1024, SIZE_MAX)->plan);
}

std::vector<KernelSource> everyKindOfKernel() {
  const FusedSources fused = someFusedKernels();
  std::vector<KernelSource> sources = cufftKernels();
  sources.insert(sources.end(), {fused.begin, fused.iterate, fused.end, fused.square, fused.keepFactor,
                                 fused.multiply, MemoryTest::source()});
  return sources;
}

std::vector<int> supportedCapabilities(const Compiler& compiler) {
  std::vector<int> known = compiler.capabilities();
  std::erase_if(known, [](int capability) { return capability < kOldestCapability; });
  return known;
}

void expectCode(const Compiler& compiler, const std::vector<KernelSource>& sources, int capability) {
  for (const KernelSource& source : sources) {
    EXPECT_THAT(compiler.compile(source, compiler.targetFor(capability)), testing::StartsWith("\177ELF"))
        << source.function << " for " << capability;
  }
}

TEST(Compiler, IsThatOfTheToolkitBuiltForEvenUnderANewerDriver) {
  EXPECT_EQ("CUDA " + Compiler(kCudaMajor + 1).version(), toolkitName());
}

TEST(Compiler, CompilesEveryKindOfKernelForOldAndNewCards) {
  const Compiler compiler(kCudaMajor);
  expectCode(compiler, everyKindOfKernel(), 90);
  const FusedSources fused = someFusedKernels();
  for (const int capability : {supportedCapabilities(compiler).front(), 80}) {
    expectCode(compiler, {fused.iterate, fused.square}, capability);
  }
}

// A division would be arithmetic on the scales of a DFT's terms, left for the card to do on every iteration.
TEST(Compiler, WorksOutTheConstantsOfTheSmallDfts) {
  const Compiler compiler(kCudaMajor);
  const FusedSources fused(
      planFor(fusedPlans(), std::uint64_t{10080} * 1024, SIZE_MAX)->plan);  // radices 15, 16 and 21
  for (const KernelSource& source : {fused.iterate, fused.square}) {
    const std::string ptx = compiler.compile(source, compiler.targetFor(990));
    EXPECT_NE(ptx.find("fma.rn.f64"), std::string::npos);
    EXPECT_EQ(ptx.find("div.rn.f64"), std::string::npos) << source.function;
  }
}

// It takes minutes. `make test-toolkits` runs it.
TEST(Compiler, DISABLED_CompilesEveryKindOfKernelForEveryCard) {
  const Compiler compiler(kCudaMajor);
  for (const int capability : supportedCapabilities(compiler)) {
    expectCode(compiler, everyKindOfKernel(), capability);
  }
}

TEST(Compiler, GivesPtxForACardNewerThanItselfAndRefusesOneTooOld) {
  const Compiler compiler(kCudaMajor);
  const CompileTarget target = compiler.targetFor(990);
  EXPECT_TRUE(target.portable);
  EXPECT_THAT(compiler.compile(cufftKernels().back(), target), testing::HasSubstr(".entry run"));
  EXPECT_THAT([&] { static_cast<void>(compiler.targetFor(20)); },
              testing::ThrowsMessage<Unavailable>(testing::HasSubstr("compute capability 2.0")));
}

}  // namespace
}  // namespace culehmer::gpu
