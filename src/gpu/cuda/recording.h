// Recordings as CUDA graphs, or with none.
#pragma once

#include <functional>
#include <memory>

#include "gpu/cuda/context.h"

namespace culehmer::gpu {

// `work` queues on `stream`, and so does the recording.
Recording recordGraph(const std::shared_ptr<const Context>& context, const Owned<CUstream>& stream,
                      const std::function<void()>& work);

// Each replay calls `work` again.
Recording recordPlainly(const std::shared_ptr<const Context>& context, const Owned<CUstream>& stream,
                        const std::function<void()>& work);

}  // namespace culehmer::gpu
