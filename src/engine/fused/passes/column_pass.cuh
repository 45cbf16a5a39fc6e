// The column pass: finishes the inverse transform, rounds and carries, and starts the next forward transform.
#pragma once

#include "engine/dwt/kernels/carry_mode.cuh"
#include "engine/fused/passes/column_turn.cuh"

namespace culehmer::kernels {

template <Plan P>
class ColumnPass {
  static constexpr Shape kShape = P.column;
  using OwnTile = ColumnTile<P>;
  static_assert(OwnTile::kOuterStride % Plan::kBand == 0);

 public:
  DEVICE explicit ColumnPass(const ColumnArguments& arguments)
      : arguments_(arguments), tile_(arguments.roots) {
    if (threadIndex() == 0) startCopy(tile_.blockTable(), arguments.tileWeights.forward + tileIndex_);
    if (threadIndex() == 1) startCopy(tile_.blockTable() + 1, arguments.tileWeights.inverse + tileIndex_);
  }

  DEVICE void begin() const {
    awaitCopies();
    syncBlock();
    forEachTurn([&](ColumnTurn<P>& turn) {
      turn.loadWords();
      turn.transform(0, kShape.lines);
    });
    tile_.middleOut();
    outerOut();
  }

  template <CarryMode Mode>
  DEVICE void carry() const {
    IterationState* const state = arguments_.state;
    // Kept in shared memory until it is needed, to spare registers.
    auto& current = *reinterpret_cast<CurrentProduct*>(tile_.blockTable() + 2);
    if (threadIndex() == 0) startCopy(&current, &state->current);
    const CarryMail<P> mail(arguments_.mail, state, current);
    const bool onlySends = blockIndex() == 0;

    outerIn(mail);
    tile_.middleIn();
    Rounder rounder;
    forEachTurn([&](ColumnTurn<P>& turn) {
      turn.roundAndSend(rounder, mail);
      if (onlySends) return;
      turn.subtract(current.subtrahendWord, current.subtrahend);
      if (Mode == CarryMode::kIterate) turn.transform(1, kShape.lines);  // while the carries are on their way
      turn.receive(mail);
      Mode == CarryMode::kIterate ? turn.transform(0, 1) : turn.storeWords();
    });
    raiseTo(&state->current.worstError, rounder.worstError(), current.worstError);

    const bool goesOn = Mode == CarryMode::kIterate && !onlySends;
    goesOn ? tile_.middleOut() : syncBlock();
    mail.finish();
    if (goesOn) outerOut();
  }

 private:
  template <class Work>
  DEVICE void forEachTurn(Work work) const {
    OwnTile::template forEachTask<kShape.turnTasks()>([&](int task, int) {
      ColumnTurn<P> turn(arguments_, tile_, tileIndex_, task);
      work(turn);
    });
  }

  // The rows up to R/2 are the first of their pairs, and the rest run back as the second.
  [[nodiscard]] DEVICE Complex* point(int task, int m) const {
    const int offset = task / kShape.lines;
    const int start = m * OwnTile::kOuterStride;
    const bool first =
        start + OwnTile::kOuterStride <= P.pairs() || (start < P.pairs() && start + offset < P.pairs());
    Complex* const line = arguments_.points + (tileIndex_ * P.tileStride() + task % kShape.lines);
    // Each is split into a part that all of the task's points share, and a constant.
    return first ? line + P.startOfPair(offset) + P.startOfPair(start)
                 : line + P.startOfPair(OwnTile::kOuterStride - offset) +
                       (P.startOfPair(P.rows() - start - OwnTile::kOuterStride) + kShape.lines);
  }

  DEVICE void outerIn(const CarryMail<P>& mail) const {
    typename OwnTile::Arrivals arrivals;
    OwnTile::template forEachTask<kShape.outerTasks()>([&](int task, int round) {
      UNROLL for (int m = 0; m < kShape.outer; ++m) arrivals[round][m] = loadOnce(point(task, m));
    });
    prefetch();
    mail.awaitRoom();
    OwnTile::template forEachTask<kShape.outerTasks()>(
        [&](int task, int round) { tile_.outerIn(task, arrivals[round]); });
    awaitCopies();
  }

  // A few neighbouring tiles lie in one piece in each band, and their blocks share out the bands.
  DEVICE void prefetch() const {
    constexpr int kNeighbours = 4;
    const int ahead = arguments_.hints.lookAhead;
    const int tile = blockIndex() + ahead;
    const int firstTile = tile / kNeighbours * kNeighbours;
    const int band = threadIndex() * kNeighbours + tile % kNeighbours;
    if (ahead == 0 || firstTile + kNeighbours > P.tiles() || band >= P.bands()) return;
    prefetchToL2(arguments_.points + (band * P.bandStride() + firstTile * P.tileStride()),
                 kNeighbours * P.tileStride());
  }

  DEVICE void outerOut() const {
    OwnTile::template forEachTask<kShape.outerTasks()>([&](int task, int) {
      typename OwnTile::OuterPoints x;
      tile_.outerOut(task, x);
      UNROLL for (int m = 0; m < kShape.outer; ++m) {
        // The row pass starts with the pairs at both ends of a column.
        const int rank = 2 * m < kShape.outer ? 2 * m : 2 * (kShape.outer - m) - 1;
        storeOnce(point(task, m), x[m], rank < arguments_.hints.keptOutputs);
      }
    });
  }

  const ColumnArguments& arguments_;
  int tileIndex_ = blockIndex() == P.tiles() ? 0 : blockIndex();
  OwnTile tile_;
};

// One block for each tile, and one more wherever there are carries: see CarryMail.
template <Plan P, CarryMode Mode>
DEVICE void columnPass(const ColumnArguments& arguments) {
  const ColumnPass<P> pass(arguments);
  awaitPreviousKernel();
  stagger(arguments.hints);
  if constexpr (Mode == CarryMode::kBegin) {
    pass.begin();
  } else {
    pass.template carry<Mode>();
  }
}

}  // namespace culehmer::kernels
