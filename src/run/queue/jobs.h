// Each type of assignment, run to its end and put in the terms that finishing it needs.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "engine/engine.h"
#include "run/queue/worker_link.h"
#include "run/work_settings.h"
#include "saves/test_files.h"
#include "work/work_line.h"

namespace culehmer {

TestSaves savesOf(const TestFiles& files, WorkType type);

struct Conclusion {
  std::string endLine;  // for the screen
  std::string resultLine;
  bool isPrime = false;
  unsigned proofPower = 0;
};

struct Outcome {
  std::optional<Conclusion> conclusion;  // nothing if a stop was requested first
  bool isUnsaved = false;                // the last checkpoint could not be written
};

struct Job {
  [[nodiscard]] Outcome run() const;

  const Assignment& assignment;
  const WorkSettings& settings;
  const std::filesystem::path& folder;
  EngineSource& engines;
  WorkerLink& user;
};

}  // namespace culehmer
