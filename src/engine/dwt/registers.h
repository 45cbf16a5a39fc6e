// The registers of a GPU engine: residues at rest on the card, as words.
#pragma once

#include <map>

#include "engine/dwt/word_checksum.h"
#include "engine/engine.h"
#include "gpu/buffer.h"
#include "gpu/kernel.h"

namespace culehmer {

// The one kernel that an engine with checksums needs besides its pipeline's.
gpu::KernelSource sealingKernel();

class Registers {
 public:
  struct Words {
    Words(gpu::Device& device, std::size_t length) : buffer(device, length) {}

    gpu::Buffer<int> buffer;
    WordChecksum checksum;
  };

  Registers(gpu::Device& device, const WordLayout& layout);

  [[nodiscard]] Words& at(Register x) { return all_.at(x); }

  // The first call for a register takes its memory.
  [[nodiscard]] Words& writable(Register x);

  // Adds the words' seal to `sums`, which are on the card.
  void queueSeal(const Words& words, kernels::SealSums* sums);

 private:
  gpu::Device* device_;
  WordLayout layout_;
  gpu::Kernel<kernels::SealArguments> sealing_;
  std::map<Register, Words> all_;
};

}  // namespace culehmer
