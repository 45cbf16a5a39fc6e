// All of a GPU engine but its transform: registers of words, runs of squarings, and their round-off.
#pragma once

#include <memory>

#include "engine/dwt/pipeline.h"
#include "engine/dwt/word_layout.h"
#include "engine/engine.h"
#include "gpu/device.h"

namespace culehmer {

std::unique_ptr<Engine> makeDwtEngine(std::shared_ptr<gpu::Device> device, const WordLayout& layout,
                                      std::unique_ptr<Pipeline> pipeline, Workload workload);

}  // namespace culehmer
