#include "kinds/cert/cert_start.h"

#include <fmt/format.h>

#include <utility>

#include "common/errors.h"
#include "common/io/disk.h"
#include "math/mersenne.h"
#include "saves/test_files.h"

namespace culehmer {

PrpTerm readCertStart(const std::filesystem::path& folder, std::uint64_t exponent) {
  const Mersenne ring(exponent);
  const std::filesystem::path file = TestFiles{folder, exponent}.certStart();
  const std::optional<std::string> bytes = readFile(file, ring.byteCount());
  if (!bytes) throw InputError(fmt::format("the start value {} is missing", file.string()));
  std::optional<mpz_class> value = ring.fromBytes(*bytes);
  if (!value || *value == 0) {
    throw InputError(fmt::format("the start value {} is not {} bytes that hold a residue other than 0",
                                 file.string(), ring.byteCount()));
  }
  return {.exponent = exponent, .iteration = 0, .value = std::move(*value)};
}

}  // namespace culehmer
