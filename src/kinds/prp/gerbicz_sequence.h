// An engine that squares, and gathers as it goes what the Gerbicz-Li check needs.
//
// An interval runs from a checked term x(0) through a first block of r squarings, then whole blocks of b, to
// x(n). Let d be the product of the terms at which the whole blocks begin. Squaring d b times moves each of
// them on by a block, so
//
//   d · x(n) = (d^(2^(b − r)) · x(0))^(2^r).
//
// The right side costs b squarings and shares none with the left. A free r lets an interval end anywhere.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <future>
#include <memory>

#include "engine/engine.h"
#include "loop/batch_sizer.h"
#include "loop/user_link.h"
#include "math/term_seal.h"

namespace culehmer {

// Any call may throw TooMuchRoundOff or ChecksumFailure, after which the sequence is of no more use.
class GerbiczSequence {
 public:
  GerbiczSequence(std::unique_ptr<Engine> engine, const PrpTerm& from, const LoopSettings& settings);

  [[nodiscard]] std::uint64_t iteration() const { return place_.iteration; }

  // Runs one batch, to `until` at the furthest. A new interval is laid out so that a block ends at `checkBy`.
  RoundOff advance(std::uint64_t until, std::uint64_t checkBy, const LoopSettings& settings);

  [[nodiscard]] bool isChecked() const { return iteration() == interval_.start; }
  [[nodiscard]] bool canCheck() const { return !isChecked() && iteration() == interval_.blockEnd; }

  // Whether the interval has reached its `checkBy`, or a new one would have much better blocks.
  [[nodiscard]] bool wantsCheck(const LoopSettings& settings) const;

  // Ends the interval. The future's `get` compares the two sides, and gives the term or throws Setback.
  [[nodiscard]] std::future<PrpTerm> check(const LoopSettings& settings);

  // The present term, sealed but unchecked. The work of fetching it falls to the thread that calls `get`.
  [[nodiscard]] std::future<PrpTerm> read();
  [[nodiscard]] std::future<std::uint64_t> readLow64();

 private:
  struct Interval {
    std::uint64_t start = 0;
    std::uint64_t checkBy = 0;
    std::uint64_t block = 0;
    std::uint64_t firstBlock = 0;
    std::uint64_t blockEnd = 0;
  };

  void warmUp(const LoopSettings& settings);
  [[nodiscard]] std::uint64_t cheapestBlock(const LoopSettings& settings) const;
  [[nodiscard]] std::uint64_t usualBlock(const LoopSettings& settings) const;
  void beginInterval(std::uint64_t checkBy, const LoopSettings& settings);
  void gather(const LoopSettings& settings);
  [[nodiscard]] bool isInFirstBlock() const { return iteration() <= interval_.start + interval_.firstBlock; }
  RoundOff squareBatch(Register x, std::uint64_t count, const LoopSettings& settings);

  std::unique_ptr<Engine> engine_;
  Place place_;
  Interval interval_;
  BatchSizer batches_;
};

}  // namespace culehmer
