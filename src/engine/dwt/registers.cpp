#include "engine/dwt/registers.h"

namespace culehmer {
namespace {

unsigned sealingBlocks(std::uint64_t length) {
  constexpr std::uint64_t kBlockWords = std::uint64_t{kernels::kSealThreads} * kernels::kSealRun;
  return static_cast<unsigned>((length + kBlockWords - 1) / kBlockWords);
}

}  // namespace

gpu::KernelSource sealingKernel() {
  return {.header = "engine/dwt/kernels/sealing.cuh",
          .function = "addUpSeal",
          .argumentType = "SealArguments",
          .threads = kernels::kSealThreads};
}

Registers::Registers(gpu::Device& device, const WordLayout& layout)
    : device_(&device), layout_(layout), sealing_(device, sealingKernel(), sealingBlocks(layout.length())) {}

Registers::Words& Registers::writable(Register x) {
  return all_.try_emplace(x, *device_, layout_.length()).first->second;
}

void Registers::queueSeal(const Words& words, kernels::SealSums* sums) {
  sealing_({.words = words.buffer.data(),
            .sums = sums,
            .exponent = layout_.exponent(),
            .length = layout_.length(),
            .phases = layout_.geometry().phases});
}

}  // namespace culehmer
