#pragma once

#include <optional>

#include "common/errors.h"

namespace culehmer::test {

// What `work` returns, or nothing if it was stopped.
template <class Work>
auto unlessStopped(const Work& work) -> std::optional<decltype(work())> try {
  return work();
} catch (const Interrupted&) {
  return std::nullopt;
}

}  // namespace culehmer::test
