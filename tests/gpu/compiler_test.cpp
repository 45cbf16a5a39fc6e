// NVRTC needs no card, so that the kernels compile for one is tested everywhere.
#include "gpu/cuda/compiler.h"

#include <cuda.h>
#include <gmock/gmock.h>

#include <regex>

#include "engine/cufft/cufft_engine.h"
#include "engine/fused/fused_sources.h"
#include "engine/fused/plans/plans.h"
#include "gpu/memory_test.h"

namespace culehmer::gpu {
namespace {

constexpr int kCudaMajor = CUDA_VERSION / 1000;
constexpr int kOldestCapability = 60;

FusedSources kernelsOf(std::span<const RatedPlan> plans, std::uint64_t kilowords, Workload workload = {}) {
  return FusedSources(planFor(plans, kilowords * 1024, SIZE_MAX)->plan, workload);
}

std::vector<KernelSource> everyKindOfKernel() {
  std::vector<KernelSource> sources = cufftKernels();
  const auto add = [&](const std::vector<KernelSource>& more) {
    sources.insert(sources.end(), more.begin(), more.end());
  };
  add(kernelsOf(fusedPlans(), 24, {.multiplies = true}).needed);
  add(kernelsOf(hybridPlans(), 24, {.checksums = true}).needed);
  add({kernelsOf(hybridPlans(), 24).multiply, MemoryTest::source()});
  add(cufftKernels({.triples = true, .keepsSpectra = true}));
  const FusedSources keeping = kernelsOf(fusedPlans(), 24, {.triples = true, .keepsSpectra = true});
  add({keeping.iterate, keeping.square, keeping.fromKept, convolutionKernel(keeping.fields, 64)});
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
  const FusedSources fused = kernelsOf(fusedPlans(), 24);
  const FusedSources hybrid = kernelsOf(hybridPlans(), 24, {.checksums = true});
  for (const int capability : {supportedCapabilities(compiler).front(), 80}) {
    expectCode(compiler, {fused.iterate, fused.square, hybrid.iterate}, capability);
  }
}

// A division would be arithmetic on the scales of a DFT's terms, left for the card to do on every iteration.
// An array in local memory would be one whose index was left so.
std::string expectConstantsWorkedOut(const KernelSource& source) {
  const Compiler compiler(kCudaMajor);
  std::string ptx = compiler.compile(source, compiler.targetFor(990));
  for (const char* unwanted : {"div.rn.f", "div.full.f", "div.approx.f", "rcp.", ".local"}) {
    EXPECT_FALSE(ptx.find(unwanted) != std::string::npos) << unwanted << " in " << source.function;
  }
  return ptx;
}

TEST(Compiler, WorksOutTheConstantsOfTheSmallDfts) {
  const FusedSources fused = kernelsOf(fusedPlans(), 10080);  // radices 15, 16 and 21
  for (const KernelSource& source : {fused.iterate, fused.square}) {
    EXPECT_NE(expectConstantsWorkedOut(source).find("fma.rn.f64"), std::string::npos);
  }
}

TEST(Compiler, WorksOutTheHybridsKernelsWithNoDoublePrecision) {
  const FusedSources hybrid = kernelsOf(hybridPlans(), 448, {.checksums = true});  // with a radix of 7
  for (const KernelSource& source : {hybrid.iterate, hybrid.square}) {
    const std::string ptx = expectConstantsWorkedOut(source);
    EXPECT_NE(ptx.find("fma.rn.f32"), std::string::npos);
    EXPECT_FALSE(std::regex_search(ptx, std::regex(R"(\w\.f64)"))) << source.function;
  }
}

TEST(Compiler, ConvolvesInTheHybridWithNoDoublePrecision) {
  const FusedSources hybrid = kernelsOf(hybridPlans(), 24, {.keepsSpectra = true});
  for (const KernelSource& source : {hybrid.fromKept, convolutionKernel(hybrid.fields, 128)}) {
    EXPECT_FALSE(std::regex_search(expectConstantsWorkedOut(source), std::regex(R"(\w\.f64)")))
        << source.function;
  }
}

TEST(Compiler, WorksOutRelaxedStoresWhereverLoadsAreEarly) {
  kernels::Plan plan = planFor(fusedPlans(), 96 * 1024, SIZE_MAX)->plan;
  plan.loadsEarly = true;
  const FusedSources fused(plan, {});
  const Compiler compiler(kCudaMajor);
  for (const KernelSource& source : {fused.iterate, fused.square}) {
    const std::string ptx = compiler.compile(source, compiler.targetFor(990));
    EXPECT_NE(ptx.find("st.relaxed.gpu.global.L1::no_allocate"), std::string::npos) << source.function;
    EXPECT_EQ(ptx.find("st.global.L1::no_allocate"), std::string::npos) << source.function;
  }
  expectCode(compiler, {fused.square}, 90);
}

// Quick enough for Windows' NVRTC under Wine.
TEST(Compiler, CompilesAKernelOfEachEngine) {
  expectCode(Compiler(kCudaMajor),
             {cufftKernels().back(), kernelsOf(fusedPlans(), 24).square, kernelsOf(hybridPlans(), 24).square},
             89);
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
