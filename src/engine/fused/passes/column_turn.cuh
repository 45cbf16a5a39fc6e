// The turn of the column pass, where a thread holds words: a few adjacent ones in each of a few rows.
#pragma once

#include "engine/dwt/kernels/word_group.cuh"
#include "engine/fused/passes/carry_mail.cuh"
#include "engine/fused/passes/tile.cuh"

namespace culehmer::kernels {

template <Plan P>
using ColumnTile = Tile<P.column, Direction::kInverse>;

template <Plan P>
class ColumnTurn {
  static constexpr Shape kShape = P.column;
  static constexpr int kGroupWords = 2 * kShape.lines;
  static constexpr int kRowWords = 2 * P.columns();
  static constexpr int kStrideWords = kShape.turnTasks() * kRowWords;  // from one of its groups to the next
  using Group = WordGroup<kGroupWords>;
  using TurnPoints = ColumnTile<P>::TurnPoints;
  static_assert(kShape.turn * (kGroupWords + 1) <= kMaxTurnSteps);

 public:
  // The tile's block table holds its weight and inverse.
  DEVICE ColumnTurn(const ColumnArguments& arguments, const ColumnTile<P>& tile, int tileIndex, int task)
      : arguments_(arguments), tile_(tile), task_(task) {
    const int tileWord = tileIndex * kGroupWords;
    const int taskWord = kShape.firstPoint(task) * kRowWords;
    const auto* const tileWeight = reinterpret_cast<const Precise*>(tile.blockTable());
    firstWord_ = tileWord + taskWord;
    base_ = PreciseWeight{tileWeight[0], tileWeight[1], arguments.phases.of(tileWord)} *
            lookUp(arguments.taskWeights, task, arguments.phases.of(taskWord));
    tile.loadTurnRoots(task, roots_);
  }

  DEVICE void loadWords() { UNROLL for (int j = 0; j < kShape.turn; ++j) groups_[j] = resting(j); }

  DEVICE void storeWords() const { UNROLL for (int j = 0; j < kShape.turn; ++j) resting(j) = groups_[j]; }

  // Ends the inverse transform, rounds, and sends the carries on.
  DEVICE void roundAndSend(Rounder& rounder, const CarryMail<P>& mail) {
    TurnPoints lines[kShape.lines];
    long long carries[kShape.turn];
    UNROLL for (int line = 0; line < kShape.lines; ++line) tile_.turnIn(task_, line, roots_, lines[line]);
    UNROLL for (int j = 0; j < kShape.turn; ++j) {
      Complex points[kShape.lines];
      UNROLL for (int line = 0; line < kShape.lines; ++line) points[line] = lines[line][j];
      carries[j] = groups_[j].roundAndCarry(points, place(j), rounder);
    }
    mail.send(task_, carries);
  }

  DEVICE void subtract(int word, int amount) {
    const auto offset = static_cast<unsigned>(word - firstWord_);
    if (offset % kStrideWords >= kGroupWords) return;
    UNROLL for (int j = 0; j < kShape.turn; ++j) groups_[j].subtract(word - firstWord_ - j * kStrideWords,
                                                                     amount);
  }

  // This changes only the words of line 0.
  DEVICE void receive(const CarryMail<P>& mail) {
    long long carries[kShape.turn];
    mail.receive(task_, carries);
    UNROLL for (int j = 0; j < kShape.turn; ++j) groups_[j].template absorb<1>(carries[j], place(j));
  }

  // Weights the lines from `first` to before `last`, and starts their forward transform.
  DEVICE void transform(int first, int last) const {
    UNROLL for (int line = first; line < last; ++line) {
      TurnPoints x;
      UNROLL for (int j = 0; j < kShape.turn; ++j) x[j] = groups_[j].weighted(line, place(j));
      tile_.turnOut(task_, line, roots_, x);
    }
  }

 private:
  [[nodiscard]] DEVICE GroupPlace place(int j) const {
    const int first = j * (kGroupWords + 1);
    return {base_, arguments_.forwardSteps + first, arguments_.inverseSteps + first};
  }

  [[nodiscard]] DEVICE Group& resting(int j) const {
    return *reinterpret_cast<Group*>(arguments_.words + (firstWord_ + j * kStrideWords));
  }

  const ColumnArguments& arguments_;
  const ColumnTile<P>& tile_;
  int task_;
  int firstWord_;
  Weight base_;
  TurnPoints roots_;
  Group groups_[kShape.turn];
};

}  // namespace culehmer::kernels
