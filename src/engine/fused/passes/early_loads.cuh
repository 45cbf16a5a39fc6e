// Lets the first blocks of a pass load their points before the card says that the other pass has ended, which
// it does about a microsecond after that pass's last store.
//
// Each block announces when it is about to store, and the next pass loads once all have. That is only a guess
// at the right moment. What makes it safe is that the passes work in place and take turns, so a point is
// either the new one or the one that this pass stored last time, and its size tells which.
#pragma once

#include "engine/fused/passes/block.cuh"
#include "engine/fused/passes/point_sizes.cuh"

namespace culehmer::kernels {

template <auto P, class Point>
DEVICE Point loadPoint(const Point* from) {
  return P.loadsEarly ? loadLatest(from) : loadOnce(from);
}

template <auto P, class Point>
DEVICE void storePoint(Point* to, Point value, bool keep) {
  P.loadsEarly ? storeLatest(to, value, keep) : storeOnce(to, value, keep);
}

// `IsInLoop` holds for the two kernels that take turns in a run of squarings. The others wait for the card.
template <auto P, Pass Own, bool IsInLoop>
class EarlyLoads {
  static constexpr bool kIsInUse = P.loadsEarly && IsInLoop;
  static constexpr Shape kShape = Own == Pass::kColumn ? P.column : P.row;
  static constexpr Pass kOther = Own == Pass::kColumn ? Pass::kRow : Pass::kColumn;

 public:
  DEVICE EarlyLoads(const Hints& hints, TurnCounter* counters) : hints_(hints), counters_(counters) {}

  // Such a block must still call awaitPreviousKernel before it stores, or reads more than points and tables.
  [[nodiscard]] DEVICE bool isEarly() const { return kIsInUse && blockIndex() < hints_.earlyBlocks; }

  DEVICE void awaitTurn() const {
    if (isEarly()) {
      if (threadIndex() == 0) awaitAnnouncements();
      syncBlock();
      idleFor(blockIndex() * hints_.staggerCycles);
    } else {
      awaitPreviousKernel();
      stagger(hints_, kIsInUse ? hints_.earlyBlocks : 0);
    }
  }

  // After `load` has filled `points`, calls it again for as long as any of them may be old. A 0 stays in
  // doubt for ever, so after a few tries it waits for the card's word.
  template <class Points, class Load>
  DEVICE void loadUntilNew(const Points& points, Load load) const {
    if constexpr (kIsInUse) {
      constexpr int kMostTries = 4;
      if (!isEarly() || areNew(points)) return;
      NO_UNROLL for (int tries = 0;; ++tries) {
        if (tries == kMostTries) awaitPreviousKernel();
        load();
        if (tries == kMostTries || areNew(points)) return;
      }
    }
  }

  // Each block that stores calls this once, shortly before it does. Together they add kHalfTurn, and block 1,
  // which stores in either pass, adds nearly all of it.
  DEVICE void announce() const {
    constexpr unsigned kBlocks = Own == Pass::kColumn ? P.tiles() : P.pairs();
    if (!kIsInUse || threadIndex() >= kTurnCounters) return;
    addUnordered(&counters_[threadIndex()].count, blockIndex() == 1 ? kHalfTurn - (kBlocks - 1) : 1);
  }

 private:
  // It gives up after some 100 µs, which is harmless.
  DEVICE void awaitAnnouncements() const {
    constexpr int kMostTries = 256;
    const unsigned* const count = &counters_[blockIndex() % kTurnCounters].count;
    NO_UNROLL for (int tries = 0; tries < kMostTries; ++tries) {
      if (turnAt(peek(count)) == Own) return;
    }
  }

  // This rests on the card never splitting an aligned store of a double. A point's two may arrive apart.
  template <class Points>
  static DEVICE bool areNew(const Points& points) {
    PointSizes sizes;
    forEachTask<kShape, kShape.outerTasks()>([&](int /*task*/, int round) INLINED {
      UNROLL for (int m = 0; m < kShape.outer; ++m) {
        sizes.note(highHalf(points[round][m].re));
        sizes.note(highHalf(points[round][m].im));
      }
    });
    return sizes.areSurelyFrom(kOther);
  }

  const Hints& hints_;
  TurnCounter* counters_;
};

// For the column pass that starts a run. What it overwrites could be of any size, so its points must all be
// in place before the row pass starts. It also sets the counters, so that no miscount outlasts a run.
template <auto P, class Work>
DEVICE void beginTurns(TurnCounter* counters, Work work) {
  awaitEndOfPreviousKernel();
  if constexpr (!P.loadsEarly) allowNextKernel();
  work();
  if constexpr (P.loadsEarly) {
    if (blockIndex() == 0 && threadIndex() < kTurnCounters) counters[threadIndex()].count = kHalfTurn;
    orderMessages();
    syncBlock();
    allowNextKernel();
  }
}

}  // namespace culehmer::kernels
