#include "gpu/kernel_source.h"

#include <fmt/format.h>

namespace culehmer::gpu {

std::string KernelSource::text() const {
  return fmt::format(
      "#include \"{}\"\n"
      "using namespace culehmer::kernels;\n"
      "ENTRY_POINT({}, {}, {}, {}) {{ {}(arguments); }}\n",
      header, kEntryPoint, argumentType, threads, blocksPerMultiprocessor, function);
}

}  // namespace culehmer::gpu
