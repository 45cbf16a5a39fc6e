// NVRTC needs no card, so that the kernels compile for one is tested everywhere.
#include "gpu/cuda/compiler.h"

#include <cuda.h>
#include <gmock/gmock.h>

#include "engine/cufft/cufft_engine.h"
#include "engine/fused/fused_sources.h"
#include "engine/fused/plans.h"
#include "gpu/memory_test.h"

namespace culehmer::gpu {
namespace {

constexpr int kCudaMajor = CUDA_VERSION / 1000;

TEST(Compiler, CompilesEveryKindOfKernelForOldAndNewCards) {
  const Compiler compiler(kCudaMajor);
  const FusedSources fused(*planFor(std::uint64_t{360} * 1024, SIZE_MAX));
  std::vector<KernelSource> sources = cufftKernels();
  sources.insert(sources.end(), {fused.begin, fused.iterate, fused.end, fused.square, fused.keepFactor,
                                 fused.multiply, MemoryTest::source()});
  for (const KernelSource& source : sources) {
    EXPECT_THAT(compiler.compile(source, compiler.targetFor(90)), testing::StartsWith("\177ELF"))
        << source.function;
  }
  for (const int capability : {75, 80}) {
    for (const KernelSource& source : {fused.iterate, fused.square}) {
      EXPECT_THAT(compiler.compile(source, compiler.targetFor(capability)), testing::StartsWith("\177ELF"));
    }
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
