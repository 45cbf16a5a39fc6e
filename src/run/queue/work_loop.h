// What a process that has work does from its start to its end.
#pragma once

#include <span>
#include <stop_token>

#include "run/card/card_room.h"
#include "run/queue/worker.h"

namespace culehmer {

// The exponent of the command line, unless another worker has it.
void testExponent(const Assignment& wanted, const WorkSettings& settings, const Worker& worker,
                  CardRoom& room);

// Each line of the work file that no other worker has, until there is none or a stop is requested. The links
// must take `stop` for such a request: it comes when one of the workers fails.
void workThroughQueue(const WorkSettings& settings, std::span<const Worker> workers, CardRoom& room,
                      WorkerLink& user, std::stop_source stop);

}  // namespace culehmer
