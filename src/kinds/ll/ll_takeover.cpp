#include "kinds/ll/ll_takeover.h"

#include <utility>

#include "kinds/takeover/take_over.h"
#include "math/term_seal.h"

namespace culehmer {

// The test gives any checkpoint that it loads the Jacobi check, while it goes on. So the save before is taken
// too, to fall back on.
void takeOverLlTest(LlStore& store, const std::string& reportedIn, UserLink& user) {
  const TakeOver takeOver(store, OwlTest::kLl, reportedIn, user);
  const OwlFile* newest = nullptr;
  std::vector<LlCheckpoint> oldestFirst;
  for (const OwlFile& file : takeOver.saves()) {
    std::optional<OwlSave> save = takeOver.theirs().read(file, OwlTest::kLl, user.warner());
    if (!save) continue;
    if (newest == nullptr) newest = &file;
    // A fresh shift would pass off the iterations so far as independent of another unshifted test.
    LlTerm term{.exponent = save->header.exponent,
                .iteration = save->header.iteration,
                .shift = 0,
                .shifted = std::move(save->value)};
    oldestFirst.insert(oldestFirst.begin(),
                       {.term = sealed(std::move(term)), .elapsed = save->header.elapsed});
    if (oldestFirst.size() == 2) break;
  }
  for (const LlCheckpoint& checkpoint : oldestFirst) store.save(checkpoint);
  newest != nullptr ? takeOver.took(*newest) : takeOver.tookNothing();
}

}  // namespace culehmer
