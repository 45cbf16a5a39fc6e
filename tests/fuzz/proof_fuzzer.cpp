#include <sstream>
#include <string>

#include "common/errors.h"
#include "fuzzer.h"
#include "kinds/prp/proof_file.h"

namespace culehmer::test {
namespace {

Proof decoded(std::string_view bytes) {
  std::istringstream stream{std::string(bytes)};
  return decodeProof(stream, bytes.size());
}

void fuzz(std::string_view bytes) {
  std::string written;
  try {
    written = encodeProof(decoded(bytes));
  } catch (const InputError& error) {
    requireOneLine(error.what());
    return;
  }
  require(encodeProof(decoded(written)) == written, "a proof that is written reads back the same");
}

}  // namespace
}  // namespace culehmer::test

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  culehmer::test::fuzz(culehmer::test::asText(data, size));
  return 0;
}
