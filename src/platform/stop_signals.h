// Requests from outside to save and stop: Ctrl-C, a shutdown, a closed terminal, a job scheduler's warning.
#pragma once

namespace culehmer::platform {

// From now on those requests only set the flag below, and a closed pipe or a limit on file size makes a
// write fail instead of ending the program.
void catchStopSignals();

bool stopSignalled();

// From now on Ctrl-Z only sets the flag below, where the system has such a key. A request to go on clears it.
void catchSuspendSignal();

bool suspendSignalled();

// What Ctrl-Z would have done. It returns when the process is let go on.
void suspend();

}  // namespace culehmer::platform
