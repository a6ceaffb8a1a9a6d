#pragma once

namespace bochner::platform {

/// The cores that this process may use, within its processor quota and its address space.
int availableCores();

/// Lowers the priority of the calling thread, and of the threads that it starts. `niceness` runs
/// from 0, the usual priority, to 19, the lowest.
void lowerThreadPriority(int niceness);

}  // namespace bochner::platform
