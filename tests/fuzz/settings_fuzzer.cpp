// The input is a command line if it starts with a dash, and else an ini file. It is then pressed as keys.
#include <string>
#include <vector>

#include "app/options/command_line.h"
#include "app/options/ini_file.h"
#include "app/ui/keys.h"
#include "app/ui/output_format.h"
#include "common/errors.h"
#include "common/text.h"
#include "fuzzer.h"

namespace culehmer::test {
namespace {

void read(std::string_view bytes, Settings& settings) {
  if (bytes.starts_with('-')) {
    const std::vector<std::string_view> words = split(bytes, ' ');
    CommandLine(std::vector<std::string>(words.begin(), words.end())).applyTo(settings);
  } else {
    applyIniText(bytes, "ini", settings, requireOneLine);
  }
}

void fuzz(std::string_view bytes) {
  Settings settings;
  try {
    read(bytes, settings);
  } catch (const InputError& refusal) {
    requireOneLine(refusal.what());
  }
  for (const char key : bytes.substr(0, 16)) pressKey(key, settings);

  const LoopSettings& loopSettings = settings.loopSettings;
  require(loopSettings.reportIterations != 0 && loopSettings.checkpointIterations != 0U &&
              loopSettings.politeIterations != 0,
          "no interval is zero");
  require(loopSettings.roundOffLimit > 0 && loopSettings.roundOffLimit < 0.5, "round-off is always checked");
  customLine(settings.output.line, {.progress = {.lastIteration = 1}});
}

}  // namespace
}  // namespace culehmer::test

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  culehmer::test::fuzz(culehmer::test::asText(data, size));
  return 0;
}
