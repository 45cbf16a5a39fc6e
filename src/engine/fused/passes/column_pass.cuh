// The column pass: finishes the inverse transform, rounds and carries, and starts the next forward transform.
//
// A block takes a tile of adjacent columns. From Y(k, c), as the row pass left it, point r of column c is
// Σ over k of Y(k, c) · w(R)^(−rk), and holds the terms for words 2(rC + c) and the next. The way out takes
// the new words back to Y(k, c) = Σ over r of point(r, c) · w(R)^(rk).
//
// The fields go in one after the other, and meet where the words are carried. The last in is the first out.
#pragma once

#include "engine/dwt/kernels/carry_mode.cuh"
#include "engine/fused/passes/column_points.cuh"

namespace culehmer::kernels {

template <auto P, bool HasChecksums>
class ColumnPass {
  static constexpr Shape kShape = P.column;
  using Arguments = ColumnArguments<ArithmeticOf<P>>;
  using Fields = Arguments::Fields;
  using First = Fields::First;
  using Last = Fields::Last;
  using Words = ColumnWords<P>;
  using InnerRoots = ColumnTile<P, Last>::InnerRoots;
  static_assert(sizeof(Arguments) <= 4096, "the most that a kernel takes on every card");
  static_assert(sizeof(ColumnMemory<P>) <= P.sharedBytes(kShape));

  // The short lengths load their roots while the kernel ahead still runs. With more points, registers spill.
  static constexpr bool kHasFewPoints = kShape.outer <= 16 && kShape.group() <= 8;
  static constexpr bool kLoadsRootsEarly =
      P.arithmetic.loadsRootsEarly && kHasFewPoints && kShape.innerTasks() <= kShape.threads;

 public:
  DEVICE explicit ColumnPass(const Arguments& arguments) : arguments_(arguments), points_(arguments, tile_) {
    forEachField<Fields>([&](auto field) INLINED {
      using FieldTile = ColumnTile<P, decltype(field)>;
      FieldTile::startCopyingRoots(arguments.roots);
    });
    if (threadIndex() == 0) startCopy(&memory().tileWeight, arguments.tileWeights.forward + tile_);
    if (threadIndex() == 1) startCopy(&memory().tileInverseWeight, arguments.tileWeights.inverse + tile_);
    if (isAmongFirstBlocks(arguments.hints)) prefetchSteps();
    if constexpr (kLoadsRootsEarly) {
      forEachTask<kShape, kShape.innerTasks()>([&](int task, int /*round*/) INLINED {
        ColumnTile<P, Last>::loadInnerRoots(arguments.roots, task, earlyRoots_);
      });
    }
  }

  DEVICE void begin() {
    stagger(arguments_.hints);
    awaitCopies();
    syncBlock();
    forEachInnerTask<Last>([&](Words& words, int task, const auto& roots) INLINED {
      words.locate(arguments_, tile_, task);
      words.loadWords();
      TaskSums sums;
      words.doubleAndAddUp(sums, 0, kShape.lines);
      words.storeParities(tile_, task, arguments_.state->current.sequence + 1);
      tally_.add(sums, words.checksumPlace());
      words.template transformOut<Last>(task, roots, 0, kShape.lines);
    });
    if constexpr (HasChecksums) tally_.share<CarryMode::kBegin>(memory().tallies);
    ColumnTile<P, Last>::middleOut();
    if constexpr (HasChecksums) postTallies<CarryMode::kBegin>(memory().tallies, *arguments_.state);
    outerOut();
  }

  template <CarryMode Mode>
  DEVICE void carry() {
    IterationState* const state = arguments_.state;
    const CurrentProduct& current = memory().current;
    const CarryMail<P> mail(arguments_.mail, state, current);
    const EarlyLoads<P, Pass::kColumn, Mode == CarryMode::kIterate> early(arguments_.hints, arguments_.turns);
    loadAndTransformIn(early, mail);

    Rounder<typename Arguments::Factor> rounder;
    forEachInnerTask<Last>([&](Words& words, int task, const auto& roots) INLINED {
      if constexpr (kIsSame<First, Last>) words.locate(arguments_, tile_, task);
      words.loadParities(tile_, task, current.sequence);
      words.template transformIn<Last>(task, roots);
      TaskSums sums;
      words.roundAndSend(task, rounder, sums, mail);
      if (onlySends()) return;
      this->template finishWords<Mode>(words, task, roots, mail, sums);
      tally_.add(sums, words.checksumPlace());
    });
    raiseTo(&memory().current.worstError, bitsOf(rounder.worstError()), 0);
    if constexpr (HasChecksums) tally_.share<Mode>(memory().tallies);

    const bool goesOn = Mode == CarryMode::kIterate && !onlySends();
    if (goesOn) mail.awaitRoomLate();
    goesOn ? ColumnTile<P, Last>::middleOut() : syncBlock();
    mail.finish();
    if (goesOn) early.announce();
    // Once for the block. If each warp did it, the carries and the stores would queue behind them.
    if (threadIndex() < kWarp) raiseTo(&state->current.worstError, current.worstError, 0);
    if constexpr (HasChecksums) postTallies<Mode>(memory().tallies, *state);
    if (goesOn) outerOut();
  }

 private:
  static DEVICE ColumnMemory<P>& memory() { return *sharedMemory<ColumnMemory<P>>(); }
  static DEVICE bool onlySends() { return blockIndex() == 0; }

  // Otherwise the first blocks would all miss them together, in the middle of their work.
  DEVICE void prefetchSteps() const {
    prefetchArguments<P.steps()>(arguments_.steps.inverse);
    prefetchArguments<P.steps()>(arguments_.steps.forward);
    if constexpr (HasChecksums) prefetchArguments<P.steps()>(arguments_.steps.spectra);
  }

  template <class Field, class Work>
  DEVICE void forEachInnerTask(Work work) {
    forEachTask<kShape, kShape.innerTasks()>([&](int task, int round) INLINED {
      if constexpr (kLoadsRootsEarly) {
        work(words_[round], task, earlyRoots_);
      } else {
        typename ColumnTile<P, Field>::InnerRoots roots;
        ColumnTile<P, Field>::loadInnerRoots(arguments_.roots, task, roots);
        work(words_[round], task, roots);
      }
    });
  }

  // An early block takes its first stage while the row pass ends, and only then looks at the state.
  template <class Early>
  DEVICE void loadAndTransformIn(const Early& early, const CarryMail<P>& mail) {
    const auto lookAtState = [&]() INLINED {
      if (threadIndex() == 0) startCopy(&memory().current, &arguments_.state->current);
      if constexpr (P.triples) {
        if (threadIndex() == 1) startCopy(&memory().multiplier, &arguments_.state->tripling.multiplier);
      }
      mail.awaitRoom();
    };
    early.awaitTurn();
    points_.load(early);
    if (!early.isEarly()) lookAtState();
    forEachField<Fields>([&](auto field) INLINED {
      points_.template transformIn<decltype(field)>();
      if (early.isEarly()) {
        awaitPreviousKernel();
        lookAtState();
      }
      this->template laterStagesIn<decltype(field)>();
    });
  }

  // The last field's inner stage is left to go with the carries.
  template <class Field>
  DEVICE void laterStagesIn() {
    awaitCopies();
    ColumnTile<P, Field>::middleIn();
    if constexpr (!kIsSame<Field, Last>) {
      forEachInnerTask<Field>([&](Words& words, int task, const auto& roots) INLINED {
        words.locate(arguments_, tile_, task);
        words.template transformIn<Field>(task, roots);
      });
      syncBlock();
    }
  }

  // The compiler moves no load across a warp's barrier. That needs every lane of the warp to have a task.
  static DEVICE void keepInOrder() {
    if constexpr (P.arithmetic.loadsCarriesLate && kShape.innerTasks() % kWarp == 0) syncWarp();
  }

  // The later lines go first, while the carries for line 0 are on their way.
  template <CarryMode Mode>
  DEVICE void finishWords(Words& words, int task, const InnerRoots& roots, const CarryMail<P>& mail,
                          TaskSums& sums) {
    const auto finishLines = [&](int first, int last) INLINED {
      words.doubleAndAddUp(sums, first, last);
      if (Mode == CarryMode::kIterate) words.template transformOut<Last>(task, roots, first, last);
    };
    words.subtract(memory().current.subtrahendWord, memory().current.subtrahend);
    if (Mode == CarryMode::kIterate) finishLines(1, kShape.lines);
    keepInOrder();
    words.receive(task, mail, sums);
    if (Mode == CarryMode::kEnd) words.storeWords();
    finishLines(0, Mode == CarryMode::kIterate ? 1 : kShape.lines);
    if (Mode == CarryMode::kIterate) words.storeParities(tile_, task, memory().current.sequence + 1);
  }

  // The last field's outer stage, and the whole way out for the first, if that is another.
  DEVICE void outerOut() {
    points_.template transformOut<Last>(kIsSame<Last, First>);
    if constexpr (!kIsSame<First, Last>) {
      syncBlock();
      forEachInnerTask<First>([](const Words& words, int task, const auto& roots) INLINED {
        words.template transformOut<First>(task, roots, 0, kShape.lines);
      });
      ColumnTile<P, First>::middleOut();
      points_.template transformOut<First>(true);
    }
  }

  const Arguments& arguments_;
  int tile_ = blockIndex() == P.tiles() ? 0 : blockIndex();
  ColumnPoints<P> points_;
  Words words_[roundsFor(kShape, kShape.innerTasks())];
  ThreadTally tally_;
  InnerRoots earlyRoots_;
};

// One block for each tile, and one more wherever there are carries: see CarryMail. Any after that are idle.
template <auto P, CarryMode Mode, bool HasChecksums>
DEVICE void columnPass(const ColumnArguments<ArithmeticOf<P>>& arguments) {
  if (blockIndex() > P.tiles()) return;
  ColumnPass<P, HasChecksums> pass(arguments);
  if constexpr (Mode == CarryMode::kBegin) {
    beginTurns<P>(arguments.turns, [&]() INLINED { pass.begin(); });
  } else {
    pass.template carry<Mode>();
  }
}

}  // namespace culehmer::kernels
