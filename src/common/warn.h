#pragma once

#include <functional>
#include <mutex>
#include <set>
#include <string>
#include <utility>

namespace culehmer {

// Takes one line for the user about trouble that the program works around.
using Warn = std::function<void(const std::string&)>;

// For trouble that is met again at every try: each line is passed on only the first time.
class WarnOnce {
 public:
  explicit WarnOnce(Warn warn) : warn_(std::move(warn)) {}

  void operator()(const std::string& line) {
    const std::scoped_lock lock(mutex_);
    if (said_.insert(line).second) warn_(line);
  }

  // The trouble has passed, so it is news if it comes back.
  void forget() {
    const std::scoped_lock lock(mutex_);
    said_.clear();
  }

 private:
  Warn warn_;
  std::mutex mutex_;
  std::set<std::string> said_;
};

}  // namespace culehmer
