// Tells other programs how one test is going: --status, and AutoPrimeNet.
#pragma once

#include <filesystem>
#include <utility>

#include "common/warn.h"
#include "common/work_type.h"
#include "loop/user_link.h"

namespace culehmer {

// It takes every progress report, and writes only now and then. A failure to write never stops the test.
class ProgressWriter {
 public:
  ProgressWriter(std::filesystem::path folder, WorkType type, bool forAutoPrimeNet, Warn warn)
      : folder_(std::move(folder)), type_(type), forAutoPrimeNet_(forAutoPrimeNet), warn_(std::move(warn)) {}

  void operator()(const Progress& progress);

 private:
  void writeForStatus(const Progress& progress) const;
  void writeForAutoPrimeNet(const Progress& progress);

  std::filesystem::path folder_;
  WorkType type_;
  bool forAutoPrimeNet_;
  Warn warn_;
  Clock::time_point statusIsDue_ = Clock::now();
  Clock::time_point autoPrimeNetIsDue_ = Clock::now();
  bool hasFailed_ = false;
};

}  // namespace culehmer
