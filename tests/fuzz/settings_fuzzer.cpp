// The input is read both as an ini file and as a command line, and then as keys that are pressed.
#include <string>
#include <vector>

#include "app/command_line.h"
#include "app/ini_file.h"
#include "app/keys.h"
#include "app/output_format.h"
#include "common/errors.h"
#include "common/words.h"
#include "fuzzer.h"

namespace culehmer::test {
namespace {

void tryTo(const auto& read) {
  try {
    read();
  } catch (const InputError& refusal) {
    requireOneLine(refusal.what());
  }
}

void fuzz(std::string_view bytes) {
  Settings settings;
  tryTo([&] { applyIniText(bytes, "ini", settings, requireOneLine); });
  tryTo([&] {
    const std::vector<std::string_view> words = split(bytes.substr(0, bytes.find('\n')), ' ');
    CommandLine(std::vector<std::string>(words.begin(), words.end())).applyTo(settings);
  });
  for (const char key : bytes.substr(0, 16)) pressKey(key, settings);

  const Pace& pace = settings.pace;
  require(pace.reportIterations != 0 && pace.checkpointIterations != 0U && pace.politeIterations != 0,
          "no interval is zero");
  require(pace.roundOffLimit > 0 && pace.roundOffLimit < 0.5, "round-off is always checked");
  customLine(settings.output.line, {.progress = {.lastIteration = 1}});
}

}  // namespace
}  // namespace culehmer::test

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  culehmer::test::fuzz(culehmer::test::asText(data, size));
  return 0;
}
