// What this process is to the others that the program has started. It is told by an argument.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace culehmer {

enum class Role : std::uint8_t {
  kFirst,      // the user started it
  kParent,     // it was that, has lost its card, and now starts workers
  kWorker,     // a parent started it
  kRestarted,  // a parent started it, after its card had been lost
  kPlain,      // as that, after so many losses that it is to use plain launches
};

// Of a worker that a parent starts.
Role roleAfter(std::size_t lossesInARow);

// Removes that argument, if it is there.
Role takeRole(std::vector<std::string>& arguments);

std::vector<std::string> withRole(Role role, std::span<const std::string> arguments);

}  // namespace culehmer
