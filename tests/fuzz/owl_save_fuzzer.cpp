#include "common/errors.h"
#include "fuzzer.h"
#include "kinds/takeover/owl_save.h"

namespace culehmer::test {
namespace {

constexpr std::uint64_t kExponent = 127;

void fuzz(std::string_view bytes, WorkType type) {
  try {
    const OwlSave save = decodeOwlSave(bytes, kExponent, type);
    require(save.header.iteration <= kExponent, "a save lies within its test");
    require(save.value < (mpz_class(1) << kExponent) - 1, "a save holds a residue");
    require(type == WorkType::kLl || save.header.block != 0, "a PRP save has a block");
  } catch (const InputError& error) {
    requireOneLine(error.what());
  }
}

}  // namespace
}  // namespace culehmer::test

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace culehmer;
  for (const WorkType type : {WorkType::kLl, WorkType::kPrp}) test::fuzz(test::asText(data, size), type);
  return 0;
}
