// Carries from each tile to the next, between blocks of one running kernel.
//
// Block b takes tile b, posts its carries, and then waits for those of block b − 1. Tile 0 needs the carries
// of the last tile, so block 0 only posts, and one more block at the end takes tile 0 again.
//
// A block thus waits only for blocks below it, which the card has started before it: this needs no more than
// one block to run at a time. Should a card ever start them in another order, a wait gives up and says so.
#pragma once

#include "engine/fused/kernels/arguments.cuh"
#include "engine/fused/kernels/plan.cuh"
#include "gpu/kernel/intrinsics.cuh"

namespace culehmer::kernels {

template <Plan P>
class CarryMail {
  static constexpr Shape kShape = P.column;

 public:
  DEVICE CarryMail(const MailArguments& arguments, IterationState* state, const CurrentProduct& current)
      : arguments_(arguments), state_(state), current_(current) {}

  // Slots are used in rotation, so that they stay in the cache. Thread 0 waits here until what this block
  // will overwrite has been read: its slot, or for the last block, tile 0. A barrier must follow.
  DEVICE void awaitRoom() const {
    const int reader = block_ == P.tiles() ? 0 : block_ - P.mailSlots + 1;
    if (threadIndex() != 0 || (block_ < P.mailSlots && block_ != P.tiles())) return;
    await([&] { return peek(arguments_.finished + reader) == state_->current.sequence; });
  }

  DEVICE void send(int task, const long long (&carries)[kShape.turn]) const {
    // No one needs the last block's carries, but a spare slot is cheaper than a branch.
    long long* const slot =
        block_ == P.tiles() ? arguments_.carries + P.mailSlots * P.rows() : slotOf(block_);
    UNROLL for (int j = 0; j < kShape.turn; ++j)
        post(slot + task + j * kShape.turnTasks(), (carries[j] & kCarryMask) | tagOf(block_));
  }

  DEVICE void receive(int task, long long (&carries)[kShape.turn]) const {
    // Past the last tile a carry goes on to the next row, and past the last row to row 0.
    const int point = kShape.firstPoint(task);
    const bool wraps = block_ == P.tiles();
    const bool borrows = wraps && point == 0;
    const int sender = !wraps ? task : kShape.taskWith(borrows ? kShape.turnTasks() - 1 : point - 1);
    const long long* const from = slotOf(block_ - 1) + (borrows ? sender - kShape.turnTasks() : sender);
    const long long tag = tagOf(block_ - 1);
    await([&] {
      long long wrongBits = 0;
      UNROLL for (int j = 0; j < kShape.turn; ++j) {
        carries[j] = peek(from + (j == 0 && borrows ? P.rows() : j * kShape.turnTasks()));
        wrongBits |= carries[j] ^ tag;
      }
      return (wrongBits & ~kCarryMask) == 0;
    });
    UNROLL for (long long& carry : carries) carry = carry << kTagBits >> kTagBits;
  }

  // After a barrier that follows all of this block's reads.
  DEVICE void finish() const {
    if (threadIndex() == 0) post(arguments_.finished + block_, current_.sequence);
  }

 private:
  // A carry is below 2^40. The tag tells it from what the slot held a lap or a product earlier.
  static constexpr int kTagBits = 16;
  static constexpr long long kCarryMask = (1LL << (64 - kTagBits)) - 1;

  [[nodiscard]] DEVICE long long tagOf(int block) const {
    const unsigned lap = static_cast<unsigned>(block) / P.mailSlots;
    return static_cast<long long>(lap << 2 | current_.sequence % 4) << (64 - kTagBits);
  }

  [[nodiscard]] DEVICE long long* slotOf(int block) const {
    return arguments_.carries + static_cast<unsigned>(block) % P.mailSlots * P.rows();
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
