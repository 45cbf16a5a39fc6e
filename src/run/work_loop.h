// What one worker does from its start to its end.
#pragma once

#include "run/worker.h"

namespace culehmer {

// The exponent of the command line, unless another worker has it.
void testExponent(const Assignment& wanted, Worker& worker, WorkerLink& user);

// Each line of the work file that no other worker has, until there is none or a stop is requested.
void workThroughQueue(const WorkSettings& settings, Worker& worker, WorkerLink& user);

}  // namespace culehmer
