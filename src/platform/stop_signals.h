// Requests from outside to save and stop: Ctrl-C, a shutdown, a closed terminal, a job scheduler's warning.
#pragma once

namespace culehmer::platform {

// From now on those requests only set the flag below, and a closed pipe or a limit on file size makes a
// write fail instead of ending the program.
void catchStopSignals();

bool stopSignalled();

}  // namespace culehmer::platform
