// The books of queued products. Each has a page of its own on the card, which the host reads later. So the
// card needs no account of which spectrum is which, and the host audits every product itself.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "engine/dwt/kernels/types.cuh"
#include "gpu/buffer.h"

namespace culehmer {

class Journal {
 public:
  using Page = kernels::IterationState;

  explicit Journal(gpu::Device& device);

  // If so, `read` must come before the next page.
  [[nodiscard]] bool isFull() const { return used_ == kPages && read_ != used_; }

  // A blank one, on the card, with the next number in the sequence.
  [[nodiscard]] Page* nextPage();

  // Waits for the card, and gives the pages since the last call. They last until the next.
  [[nodiscard]] std::span<const Page> read();

 private:
  // The driver keeps a CPU core busy once about a thousand launches are queued, and a product takes up to
  // three in our own kernels.
  static constexpr std::size_t kPages = 256;

  gpu::Device* device_;
  gpu::Buffer<Page> pages_;
  std::shared_ptr<Page> blanks_, copies_;  // on the host
  std::size_t used_ = kPages;
  std::size_t read_ = kPages;
  unsigned sequence_ = 0;  // that of the last blank page
};

}  // namespace culehmer
