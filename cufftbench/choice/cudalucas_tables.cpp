#include "cufftbench/choice/cudalucas_tables.h"

#include <fmt/format.h>

#include <set>

#include "common/errors.h"
#include "common/io/disk.h"
#include "common/io/text_file.h"
#include "common/text.h"
#include "cufftbench/choice/tuning_file.h"
#include "math/numbers.h"

namespace culehmer {

std::vector<std::uint64_t> parseCudaLucasLengths(std::string_view bytes) {
  std::set<std::uint64_t> lengths;
  LineReader reader(bytes, "a table of CUDALucas's");
  while (const auto line = reader.next()) {
    const std::string_view text = trimmed(line->text);
    const std::uint64_t inK = wholeNumber(text.substr(0, text.find_first_of(" \t"))).value_or(0);
    if (inK != 0 && inK <= kLargestExponent / kK) lengths.insert(inK * kK);
  }
  return {lengths.begin(), lengths.end()};
}

std::vector<std::uint64_t> readCudaLucasLengths(const std::filesystem::path& folder, std::string_view card,
                                                const Warn& warn) {
  constexpr std::uint64_t kLargestFile = std::uint64_t{1} << 20;
  std::set<std::uint64_t> lengths;
  for (const char* const ending : {"fft.txt", "threads.txt"}) {
    try {
      const auto more =
          parseCudaLucasLengths(readFile(folder / cardFileName(card, ending), kLargestFile).value_or(""));
      lengths.insert(more.begin(), more.end());
    } catch (const InputError& error) {
      warn(fmt::format("{}. The file is not used.", error.what()));
    }
  }
  return {lengths.begin(), lengths.end()};
}

}  // namespace culehmer
