#include "gpu/cuda/recording.h"

#include <algorithm>
#include <array>

namespace culehmer::gpu {
namespace {

// The driver keeps a CPU core busy while its queue is full, and each sleep costs the CPU some 0.1 ms. So
// replays go in bursts, and a burst first sleeps until only the one before it is unfinished.
constexpr std::size_t kKernelsInBurst = 8192;
constexpr std::size_t kLongestBurst = 32;

Owned<CUgraph> capture(const Context& context, CUstream stream, const std::function<void()>& work) {
  const Driver& driver = context.driver();
  CUgraph graph = nullptr;
  driver.beginCapture(stream, CU_STREAM_CAPTURE_MODE_RELAXED);
  try {
    work();
  } catch (...) {
    if (driver.endCapture.unchecked(stream, &graph) == CUDA_SUCCESS) driver.destroyGraph.unchecked(graph);
    throw;
  }
  driver.endCapture(stream, &graph);
  return context.own(graph, driver.destroyGraph.unchecked);
}

std::size_t replaysInBurst(const Driver& driver, CUgraph graph) {
  std::size_t kernels = 0;
  driver.listGraphNodes(graph, nullptr, &kernels);
  return std::clamp<std::size_t>(kKernelsInBurst / std::max<std::size_t>(kernels, 1), 1, kLongestBurst);
}

Owned<CUevent> makeEvent(const Context& context) {
  const Driver& driver = context.driver();
  CUevent event = nullptr;
  driver.createEvent(&event, CU_EVENT_BLOCKING_SYNC | CU_EVENT_DISABLE_TIMING);
  return context.own(event, driver.destroyEvent.unchecked);
}

Recording inBursts(const std::shared_ptr<const Context>& context, const Owned<CUstream>& stream,
                   std::size_t burst, const Recording& replay) {
  const std::array ends{makeEvent(*context), makeEvent(*context)};
  return [context, stream, replay, ends, burst, replays = std::size_t{0}]() mutable {
    const Driver& driver = context->driver();
    const Owned<CUevent>& end = ends.at(replays / burst % ends.size());
    if (replays % burst == 0 && driver.queryEvent.unchecked(end.get()) != CUDA_SUCCESS)
      context->await([end](const Driver& calls) { calls.awaitEvent(end.get()); });
    replay();
    if (++replays % burst == 0) driver.recordEvent(end.get(), stream.get());
  };
}

}  // namespace

Recording recordGraph(const std::shared_ptr<const Context>& context, const Owned<CUstream>& stream,
                      const std::function<void()>& work) {
  const Owned<CUgraph> captured = capture(*context, stream.get(), work);
  CUgraphExec handle = nullptr;
  context->driver().instantiateGraph(&handle, captured.get(), 0ULL);
  const Owned<CUgraphExec> graph = context->own(handle, context->driver().destroyGraphInstance.unchecked);
  context->driver().uploadGraph(handle, stream.get());

  return inBursts(context, stream, replaysInBurst(context->driver(), captured.get()),
                  [context, stream, graph] { context->driver().launchGraph(graph.get(), stream.get()); });
}

Recording recordPlainly(const std::shared_ptr<const Context>& context, const Owned<CUstream>& stream,
                        const std::function<void()>& work) {
  return inBursts(context, stream, 1, work);
}

}  // namespace culehmer::gpu
