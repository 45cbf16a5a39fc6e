// Something that a user who is not watching may want to hear of.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace culehmer {

struct Event {
  enum class Type : std::uint8_t { kResult, kPrime, kFactor, kFault, kCardLost, kQueueEmpty };

  Type type = Type::kResult;
  std::string message{};       // in plain words
  std::uint64_t exponent = 0;  // where it is of one test
  std::string resultLine{};
  std::vector<std::string> factors{};
  bool hasGivenUp = false;  // the worker will not go on by itself
};

}  // namespace culehmer
