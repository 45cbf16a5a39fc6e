// Where all the work in the current folder stands. Finding out takes no lock and changes no file, so it
// neither waits for a worker nor holds one up.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "run/status/outbox.h"
#include "run/status/test_status.h"
#include "run/work_settings.h"
#include "saves/save_listing.h"

namespace culehmer {

struct FolderStatus {
  std::vector<TestStatus> tests;  // by work file and line, and then those that run with no line
  Outbox outbox;
  std::vector<SaveGroup> unownedSaves;  // left empty unless every line of every work file was read
  std::vector<std::string> warnings;    // about what could not be read
};

FolderStatus readFolderStatus(const WorkSettings& settings);

}  // namespace culehmer
