#include "cufftbench/engine_chooser.h"

#include <utility>

#include "common/errors.h"
#include "engine/gmp/gmp_engine.h"

namespace culehmer {

EngineChooser::EngineChooser(const EngineRequest& request, Notify notify)
    : request_(request), notify_(std::move(notify)) {
  if (request_.kind == EngineKind::kFused || request_.kind == EngineKind::kCufft || request_.device) {
    throw InputError("this build has no GPU engines; use --engine gmp");
  }
}

std::unique_ptr<Engine> EngineChooser::open(std::uint64_t exponent, std::uint64_t /*longerThan*/) {
  return makeGmpEngine(exponent);
}

std::unique_ptr<Engine> EngineChooser::openOther(std::uint64_t /*exponent*/, std::string_view /*first*/) {
  return nullptr;
}

}  // namespace culehmer
