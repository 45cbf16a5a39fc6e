// A kernel is compiled when first needed, with its sizes as constants and for the card at hand.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace culehmer::gpu {

// A file of the source tree that is built into the program. Both views end before a null character.
struct EmbeddedHeader {
  std::string_view path;
  std::string_view text;
};

// Every header that kernels may include.
std::span<const EmbeddedHeader> embeddedHeaders();

struct KernelSource {
  std::string header;        // as it would be written in an #include
  std::string function;      // what each thread calls, with its template arguments
  std::string argumentType;  // the function's one parameter
  int threads = 0;
  int blocksPerMultiprocessor = 1;  // the compiler keeps to the registers that let so many run at once
  std::size_t sharedBytes = 0;

  // So many blocks start at once and near each other, on a card that can do that. It must divide the number
  // of blocks.
  int blocksInCluster = 1;

  // A translation unit whose entry point is kEntryPoint.
  [[nodiscard]] std::string text() const;

  static constexpr const char* kEntryPoint = "run";
};

}  // namespace culehmer::gpu
