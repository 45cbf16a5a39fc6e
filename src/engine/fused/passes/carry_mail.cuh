// Carries from each tile to the next, between blocks of one running kernel.
//
// Block b takes tile b, posts its carries, and then waits for those of block b − 1. Tile 0 needs the carries
// of the last tile, so block 0 only posts, and one more block at the end takes tile 0 again.
//
// A block thus waits only for blocks below it, which the card has started before it: this needs no more than
// one block to run at a time. Should a card ever start them in another order, a wait gives up and says so.
#pragma once

#include "engine/fused/passes/arguments.cuh"
#include "engine/fused/passes/carry_message.cuh"
#include "engine/fused/passes/plan.cuh"
#include "gpu/kernel/intrinsics.cuh"

namespace culehmer::kernels {

template <auto P>
class CarryMail {
  static constexpr Shape kShape = P.column;
  static constexpr int kMessages = kShape.inner / P.carriesPerMessage();  // of a task
  static constexpr bool kPairs = P.carriesPerMessage() == 2;
  static constexpr bool kReusesSlots = P.mailSlots < P.tiles();
  using Carries = long long[kShape.inner];

 public:
  DEVICE CarryMail(const MailArguments& arguments, IterationState* state, const CurrentProduct& current)
      : arguments_(arguments), state_(state), current_(current) {}

  // Slots are used in rotation, so that they stay in the cache. One thread waits here until what this block
  // will overwrite has been read: its slot, or for the last block, tile 0. Another waits until the slot that
  // this block will read is at most one use behind, so that the tag tells old from new. They are the last
  // two, whose warp has the least else to do. A barrier must follow.
  DEVICE void awaitRoom() const {
    const int waiter = kShape.threads - 1 - threadIndex();
    if (!kReusesSlots || waiter > 1 || block_ < P.mailSlots) return;
    awaitFinish(waiter == 0 && block_ == P.tiles() ? 0 : block_ - P.mailSlots + 1 - waiter);
  }

  // With a slot for each tile, only the last block has to wait, for tile 0. It has started together with
  // block 0, so it asks as late as it can. A barrier must follow, and then its stores.
  DEVICE void awaitRoomLate() const {
    if (!kReusesSlots && threadIndex() == 0 && block_ == P.tiles()) awaitFinish(0);
  }

  DEVICE void send(int task, Carries& carries) const {
    // No one needs the last block's carries, but a spare slot is cheaper than a branch.
    const int slot = block_ == P.tiles() ? P.mailSlots : slotOf(block_);
    if (kPairs && !CarryMessage::allFit(carries)) {
      UNROLL for (int j = 0; j < kShape.inner; ++j) post(wholeCarry(slot, task, j), carries[j]);
      orderMessages();
      carries[0] = CarryMessage::kElsewhere;
    }
    UNROLL for (int i = 0; i < kMessages; ++i) {
      if constexpr (kPairs) {
        post(message(slot, task, i), CarryMessage::pack(carries[2 * i], carries[2 * i + 1], tagOf(block_)));
      } else {
        post(message(slot, task, i), CarryMessage::packAlone(carries[i], tagOf(block_)));
      }
    }
  }

  // Past the last tile a carry goes on to the next row, and past the last row to row 0.
  DEVICE void receive(int task, Carries& carries) const {
    const int point = kShape.firstPoint(task);
    const bool wraps = block_ == P.tiles();
    const bool borrows = wraps && point == 0;
    receiveFrom(!wraps ? task : kShape.taskWith(borrows ? kShape.innerTasks() - 1 : point - 1), carries);
    if (!borrows) return;
    const long long last = carries[kShape.inner - 1];
    UNROLL for (int j = kShape.inner - 1; j > 0; --j) carries[j] = carries[j - 1];
    carries[0] = last;
  }

  // After a barrier that follows all of this block's reads.
  DEVICE void finish() const {
    if (threadIndex() == 0) post(arguments_.finished + block_, current_.sequence);
  }

 private:
  DEVICE void awaitFinish(int block) const {
    await([&] { return peek(arguments_.finished + block) == state_->current.sequence; });
  }

  DEVICE void receiveFrom(int task, Carries& carries) const {
    const int slot = slotOf(block_ - 1);
    const unsigned tag = tagOf(block_ - 1);
    long long messages[kMessages];
    await([&] {
      long long wrongBits = 0;
      UNROLL for (int i = 0; i < kMessages; ++i) {
        messages[i] = peek(message(slot, task, i));
        wrongBits |= kPairs ? CarryMessage::wrongTagBits(messages[i], tag)
                            : CarryMessage::wrongTagBitsAlone(messages[i], tag);
      }
      return wrongBits == 0;
    });
    UNROLL for (int i = 0; i < kMessages; ++i) {
      if constexpr (kPairs) {
        carries[2 * i] = CarryMessage::first(messages[i]);
        carries[2 * i + 1] = CarryMessage::second(messages[i]);
      } else {
        carries[i] = CarryMessage::alone(messages[i]);
      }
    }
    if (!kPairs || carries[0] != CarryMessage::kElsewhere) return;
    orderMessages();
    UNROLL for (int j = 0; j < kShape.inner; ++j) carries[j] = peek(wholeCarry(slot, task, j));
  }

  static DEVICE int slotOf(unsigned block) { return static_cast<int>(block % P.mailSlots); }

  // Counts the uses of the block's slot, this one included. The first product is number 1.
  [[nodiscard]] DEVICE unsigned tagOf(unsigned block) const {
    const unsigned usesInProduct = (P.tiles() - 1 - block % P.mailSlots) / P.mailSlots + 1;
    return ((current_.sequence - 1) * usesInProduct + block / P.mailSlots + 1) % CarryMessage::kTags;
  }

  [[nodiscard]] DEVICE long long* message(int slot, int task, int i) const {
    return arguments_.messages + (slot * (P.rows() / P.carriesPerMessage()) + task) + i * kShape.innerTasks();
  }

  [[nodiscard]] DEVICE long long* wholeCarry(int slot, int task, int j) const {
    return arguments_.wholeCarries + (slot * P.rows() + task) + j * kShape.innerTasks();
  }

  // A wait is over in microseconds. This one lasts about a second at most, which is short of a display's
  // watchdog; after that no block waits again, so that the host soon hears of it.
  template <class Ready>
  DEVICE void await(Ready ready) const {
    constexpr int kEagerTries = 64;
    constexpr int kMostTries = 1 << 20;
    for (int tries = 0; !ready(); ++tries) {
      if (tries < kEagerTries) continue;
      if (tries == kMostTries) post(&state_->stalled, 1);
      if (peek(&state_->stalled) != 0) return;
      pause();
    }
  }

  const MailArguments& arguments_;
  IterationState* state_;
  const CurrentProduct& current_;
  int block_ = blockIndex();
};

}  // namespace culehmer::kernels
