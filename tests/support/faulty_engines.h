// Exact engines that pose as floating-point ones, and go wrong on cue.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "engine/engine.h"

namespace culehmer::test {

// What a fault can get at, just after a squaring or a product.
struct FaultSite {
  std::uint64_t exponent = 0;
  std::uint64_t length = 0;
  mpz_class value;  // unshifted
  double roundOff = 0;
};

struct Fault {
  std::uint64_t at =
      0;  // counts all squarings and products by the "first" engines, from 1, repeated ones too
  std::function<void(FaultSite&)> strike;
  bool lasts = false;  // strikes again at the end of every later call
};

// `open` gives engines named "first", at 1K, 2K, 3K, ...; `openOther` gives a sound one named "gmp".
class FaultyEngines final : public EngineSource {
 public:
  std::unique_ptr<Engine> open(std::uint64_t exponent, const LengthFloor& floor, Workload workload) override;
  std::unique_ptr<Engine> openOther(std::uint64_t exponent, std::string_view first) override;
  bool passOverLast() override { return false; }  // they have only the one plan
  void rememberPassedOver() override {}

  std::vector<Fault> faults;  // in order of `at`
  std::function<void(std::uint64_t exponent, std::uint64_t length)> beforeOpen;
  std::function<void(const mpz_class& residue)> beforeWrite;  // gets the caller's own number
  bool canChecksum = false;  // if so, and they are asked for, they notice every fault as a card's engines do
  bool hasOther = true;
  unsigned mostRegisters = 99;    // that the card has room for
  std::uint64_t damagedMove = 0;  // which write, copy or read, counting from 1, gets a bit flipped
  std::uint64_t damagedRead =
      0;  // which read does so, if it is a sealed one, after the engine has let go of the value

  std::vector<std::uint64_t> openedLengths;
  LengthFloor lastFloor;
  int openedOthers = 0;
  int openNow = 0;
  std::uint64_t squarings = 0;
  std::uint64_t longestCall = 0;
  std::uint64_t reads = 0;
  std::uint64_t moves = 0;
};

}  // namespace culehmer::test
