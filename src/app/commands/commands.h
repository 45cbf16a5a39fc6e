// The things that the program can be asked to do. Each returns the exit status, or throws.
#pragma once

#include <stop_token>

#include "app/events/events.h"
#include "app/options/settings.h"
#include "app/ui/console.h"
#include "engine/engine.h"
#include "run/card/engine_chooser.h"
#include "run/exit_status.h"

namespace culehmer {

// Tests the exponent of the command line, or else each one in the work file, unless `stop` cuts that short.
// It returns no status, but whether a new start would only repeat the work. `settings` are left as the keys
// have changed them.
[[nodiscard]] bool work(Settings& settings, EngineChooser& engines, Console& console, Events& events,
                        const std::stop_source& stop);

// Throws InputError for what `work` would find wrong with its files, which is better heard before a test than
// after.
void checkFilesForWork(const Settings& settings);

// --devices: runs the program with these `arguments` once for each card, side by side.
int runOnEachCard(const Settings& settings, std::span<const std::string> arguments, Console& console);

// Runs the program with these `arguments` again, on the one card that this process has lost.
int runAgainOnLostCard(const Settings& settings, std::span<const std::string> arguments, Console& console);

// --status
int showStatus(const Settings& settings, Console& console);

// --health
int showHealth(const Settings& settings, Console& console);

// --pause and --resume
int pauseFolder(Console& console);
int resumeFolder(Console& console);

// --iters
int trial(const Settings& settings, EngineChooser& engines, Console& console);

// --verify
int verify(const Settings& settings, EngineSource& engines, Console& console);

// -r. Each case runs on `engines`, and then on each of its rivals.
using RivalEngines = std::function<std::vector<std::unique_ptr<EngineSource>>(std::uint64_t exponent)>;
int selfTest(const Settings& settings, EngineSource& engines, Console& console,
             const RivalEngines& rivalsFor = {});

// -info
void showInfo(gpu::Device& device, const Families& families, Console& console);
void showInfoWithoutCard(Console& console);

// -memtest
int testMemory(const Settings& settings, gpu::Device& device, Console& console);

// -cufftbench and -threadbench
int bench(const Settings& settings, const std::shared_ptr<gpu::Device>& device, Console& console);

// --print-plans
int printPlans(const Settings& settings, const std::shared_ptr<gpu::Device>& device, Console& console);

// --compare
int compare(const Settings& settings, Console& console);

}  // namespace culehmer
