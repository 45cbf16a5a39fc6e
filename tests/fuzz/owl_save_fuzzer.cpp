#include "common/errors.h"
#include "fuzzer.h"
#include "kinds/takeover/owl_save.h"

namespace culehmer::test {
namespace {

constexpr std::uint64_t kExponent = 127;

void fuzz(std::string_view bytes, OwlTest test) {
  try {
    const OwlSave save = decodeOwlSave(bytes, kExponent, test);
    require(save.header.iteration <= kExponent, "a save lies within its test");
    require(save.value < (mpz_class(1) << kExponent) - 1, "a save holds a residue");
    require(test == OwlTest::kLl || save.header.block != 0, "a PRP save has a block");
  } catch (const InputError& error) {
    requireOneLine(error.what());
  }
}

}  // namespace
}  // namespace culehmer::test

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace culehmer;
  for (const OwlTest kind : {OwlTest::kLl, OwlTest::kPrp}) test::fuzz(test::asText(data, size), kind);
  return 0;
}
