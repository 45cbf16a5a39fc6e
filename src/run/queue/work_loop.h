// What a process that has work does from its start to its end.
#pragma once

#include "run/queue/worker_pool.h"

namespace culehmer {

// The exponent of the command line, unless another worker has it.
void testExponent(const Assignment& wanted, Worker& worker, CardRoom& room, WorkerLink& user);

// Each line of the work file that no other worker has, until there is none or a stop is requested.
void workThroughQueue(const WorkSettings& settings, WorkerPool& workers, WorkerLink& user);

}  // namespace culehmer
