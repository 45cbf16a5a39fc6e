// Stands in for libFuzzer's main: runs the target once on each file that is named.
#include <exception>
#include <iostream>

#include "common/io/disk.h"
#include "fuzzer.h"

int main(int argc, char** argv) {
  try {
    for (int i = 1; i < argc; ++i) {
      const auto bytes = culehmer::readFile(argv[i], 1 << 20);
      if (!bytes) throw std::runtime_error("a seed is missing");
      LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(bytes->data()), bytes->size());
    }
    return argc > 1 ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
