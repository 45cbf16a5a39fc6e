// The inner stage of the column pass, where a thread holds words: a few adjacent ones in each of a few rows.
#pragma once

#include "engine/dwt/kernels/word_group.cuh"
#include "engine/fused/passes/carry_mail.cuh"
#include "engine/fused/passes/parities.cuh"
#include "engine/fused/passes/tile.cuh"

namespace culehmer::kernels {

template <auto P, class Field>
using ColumnTile = Tile<Field, typename ArithmeticOf<P>::Fields, P.column, Direction::kInverse>;

template <auto P>
struct ColumnMemory {
  TileMemory<P.column, typename ArithmeticOf<P>::Fields> tile;

  // These wait here until they are needed, to spare registers.
  Precise<typename ArithmeticOf<P>::Factor> tileWeight, tileInverseWeight;
  CurrentProduct current;

  Tally tallies[P.column.threads / kWarp];
  Multiplier multiplier;
};

template <auto P>
class ColumnWords {
  static constexpr Shape kShape = P.column;
  static constexpr int kGroupWords = 2 * kShape.lines;
  static constexpr int kRowWords = 2 * P.columns();
  static constexpr int kStrideWords = kShape.innerTasks() * kRowWords;  // from one of its groups to the next
  using Arguments = ColumnArguments<ArithmeticOf<P>>;
  using Factor = Arguments::Factor;
  using Point = Arguments::Fields::Point;
  using Group = WordGroup<kGroupWords>;

 public:
  DEVICE void locate(const Arguments& arguments, int tile, int task) {
    const int tileWord = tile * kGroupWords;
    const int taskWord = kShape.firstPoint(task) * kRowWords;
    const ColumnMemory<P>& memory = *sharedMemory<ColumnMemory<P>>();
    const Phases phases = arguments.geometry.phases;
    arguments_ = &arguments;
    firstWord_ = tileWord + taskWord;
    base_ = PreciseWeight<Factor>{memory.tileWeight, memory.tileInverseWeight, phases.of(tileWord)} *
            lookUp(arguments.taskWeights, task, phases.of(taskWord));
  }

  DEVICE void loadWords() { UNROLL for (int j = 0; j < kShape.inner; ++j) groups_[j] = resting(j); }

  DEVICE void storeWords() const { UNROLL for (int j = 0; j < kShape.inner; ++j) resting(j) = groups_[j]; }

  // Both take the number of the product that the terms belong to.
  DEVICE void loadParities(int tile, int task, unsigned product) {
    if constexpr (P.usesParities) {
      parities_.load(Parities<P>::setFor(arguments_->parities, product), tile, task);
    }
  }

  DEVICE void storeParities(int tile, int task, unsigned product) const {
    if constexpr (P.usesParities) {
      parities_.store(Parities<P>::setFor(arguments_->parities, product), tile, task);
    }
  }

  // Ends the inverse transform in one field: term(j) · weight(j) · n, for each word j.
  template <class Field>
  DEVICE void transformIn(int task, const ColumnTile<P, Field>::InnerRoots& roots) {
    UNROLL for (int line = 0; line < kShape.lines; ++line) {
      typename Field::Point x[kShape.inner];
      ColumnTile<P, Field>::innerIn(task, line, roots, x, shareForTwiddles(Field{}, base_.inverse));
      UNROLL for (int j = 0; j < kShape.inner; ++j) partOf<Field>(terms_[j][line]) = x[j];
    }
  }

  // term(j) + carry(j) = word(j) + carry(j + 1) · 2^bits(j). The last carry of each group goes to the next
  // tile.
  DEVICE void roundAndSend(int task, Rounder<Factor>& rounder, TaskSums& sums, const CarryMail<P>& mail) {
    long long carries[kShape.inner];
    UNROLL for (int j = 0; j < kShape.inner; ++j) {
      if constexpr (P.usesParities) {
        WithParity<Point> terms[kShape.lines];
        UNROLL for (int line = 0; line < kShape.lines; ++line) {
          terms[line] = {terms_[j][line], parities_.ofPoint(j, line)};
        }
        carries[j] = groups_[j].roundAndCarry(terms, place(j), rounder, sums, multiplier());
      } else {
        carries[j] = groups_[j].roundAndCarry(terms_[j], place(j), rounder, sums, multiplier());
      }
    }
    mail.send(task, carries);
  }

  DEVICE void subtract(int word, int amount) {
    const auto offset = static_cast<unsigned>(word - firstWord_);
    if (offset % kStrideWords >= kGroupWords) return;
    UNROLL for (int j = 0; j < kShape.inner; ++j) {
      groups_[j].subtract(word - firstWord_ - j * kStrideWords, amount);
    }
  }

  // This changes only the words of line 0.
  DEVICE void receive(int task, const CarryMail<P>& mail, TaskSums& sums) {
    long long carries[kShape.inner];
    mail.receive(task, carries);
    UNROLL for (int j = 0; j < kShape.inner; ++j) groups_[j].template absorb<1>(carries[j], place(j), sums);
  }

  // After doubleAndAddUp, starts the forward transform of word(j) · weight(j) in one field, for the lines
  // from `first` to before `last`.
  template <class Field>
  DEVICE void transformOut(int task, const ColumnTile<P, Field>::InnerRoots& roots, int first,
                           int last) const {
    UNROLL for (int line = first; line < last; ++line) {
      typename Field::Point x[kShape.inner];
      UNROLL for (int j = 0; j < kShape.inner; ++j) {
        x[j] = groups_[j].template weighted<typename Field::Point>(line, place(j));
      }
      ColumnTile<P, Field>::innerOut(task, line, roots, x, shareForTwiddles(Field{}, base_.forward));
    }
  }

  DEVICE void doubleAndAddUp(TaskSums& sums, int first, int last) {
    UNROLL for (int line = first; line < last; ++line) {
      if constexpr (P.usesParities) noteParities(line);
      UNROLL for (int j = 0; j < kShape.inner; ++j) groups_[j].doubleAndAddUp(line, place(j), sums);
    }
  }

  [[nodiscard]] DEVICE ChecksumPair checksumPlace() const {
    return checksumPlaceOf(arguments_->geometry.checksums, firstWord_, base_.phase);
  }

 private:
  static DEVICE auto multiplier() {
    if constexpr (P.triples) {
      return sharedMemory<ColumnMemory<P>>()->multiplier;
    } else {
      return NoMultiplier{};
    }
  }

  [[nodiscard]] DEVICE GroupPlace<Factor> place(int j) const {
    return placeAt(base_, arguments_->steps, j * P.stepsInGroup());
  }

  DEVICE void noteParities(int line) {
    constexpr int kHalf = kShape.inner / 2;
    const auto ownSquare = [&](int j, int w) { return groups_[j].words[w] & ~place(j).halvesOfPhase(w); };
    UNROLL for (int j = 0; j < kHalf; ++j) {
      UNROLL for (int w = 2 * line; w < 2 * line + 2; ++w) {
        parities_.note(j, w, ownSquare(j, w) ^ ownSquare(j + kHalf, w));
      }
    }
  }

  [[nodiscard]] DEVICE Group& resting(int j) const {
    return *reinterpret_cast<Group*>(arguments_->words + (firstWord_ + j * kStrideWords));
  }

  const Arguments* arguments_;
  int firstWord_;
  Weight<Factor> base_;
  Point terms_[kShape.inner][kShape.lines];
  Group groups_[kShape.inner];
  Parities<P> parities_;
};

}  // namespace culehmer::kernels
