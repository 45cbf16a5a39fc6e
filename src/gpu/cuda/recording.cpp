#include "gpu/cuda/recording.h"

#include <array>

namespace culehmer::gpu {
namespace {

// The driver keeps a CPU core busy while its queue is full. So a replay first sleeps until fewer than this
// many are unfinished, which still leaves the card work for far longer than the thread takes to wake.
constexpr std::size_t kReplaysInFlight = 4;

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

Owned<CUevent> makeEvent(const Context& context) {
  const Driver& driver = context.driver();
  CUevent event = nullptr;
  driver.createEvent(&event, CU_EVENT_BLOCKING_SYNC | CU_EVENT_DISABLE_TIMING);
  return context.own(event, driver.destroyEvent.unchecked);
}

}  // namespace

Recording recordGraph(const std::shared_ptr<const Context>& context, const Owned<CUstream>& stream,
                      const std::function<void()>& work) {
  CUgraphExec handle = nullptr;
  context->driver().instantiateGraph(&handle, capture(*context, stream.get(), work).get(), 0ULL);
  const Owned<CUgraphExec> graph = context->own(handle, context->driver().destroyGraphInstance.unchecked);
  context->driver().uploadGraph(handle, stream.get());

  std::array<Owned<CUevent>, kReplaysInFlight> ends;
  for (auto& end : ends) end = makeEvent(*context);

  return [context, stream, graph, ends, replays = std::size_t{0}]() mutable {
    const Driver& driver = context->driver();
    CUevent end = ends[replays++ % kReplaysInFlight].get();
    driver.awaitEvent(end);
    driver.launchGraph(graph.get(), stream.get());
    driver.recordEvent(end, stream.get());
  };
}

}  // namespace culehmer::gpu
