// The input is a report if it starts with a brace, and else a tuning file, ours and CUDALucas's.
#include <vector>

#include "common/errors.h"
#include "cufftbench/choice/cudalucas_tables.h"
#include "cufftbench/choice/tuning_file.h"
#include "cufftbench/report/bench_files.h"
#include "cufftbench/report/comparison_output.h"
#include "fuzzer.h"

namespace culehmer::test {
namespace {

void fuzzReport(std::string_view bytes) {
  const BenchReport report = parseReport(bytes, "report", builtInFamilies());
  require(parseReport(formatReport(report), "again", builtInFamilies()).measurements.size() ==
              report.measurements.size(),
          "a report that was read can be written");
  for (const std::string& chart :
       {benchChart(report), presentComparison(std::vector{report, report}).chart}) {
    require(chart.find("<script") == std::string::npos, "text stays text");
    require(chart.find("='nan") == std::string::npos && chart.find("='inf") == std::string::npos,
            "every point has a place");
  }
}

void fuzzTuning(std::string_view bytes) {
  for (const std::uint64_t length : parseCudaLucasLengths(bytes))
    require(length != 0 && length % kK == 0, "a length is a whole number of K");
  const std::string written = formatTuning(parseTuning(bytes, "tuning", builtInFamilies()));
  require(formatTuning(parseTuning(written, "again", builtInFamilies())) == written,
          "a tuning file keeps its ratings");
}

}  // namespace
}  // namespace culehmer::test

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace culehmer::test;
  const std::string_view bytes = asText(data, size);
  try {
    bytes.starts_with('{') ? fuzzReport(bytes) : fuzzTuning(bytes);
  } catch (const culehmer::InputError& refusal) {
    requireOneLine(refusal.what());
  }
  return 0;
}
