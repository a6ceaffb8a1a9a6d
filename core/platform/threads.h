#pragma once

namespace bochner::platform {

/// The cores that this process may use, within its processor quota and its address space.
int availableCores();

/// Lets other threads go before the calling one, and before those that it starts. The niceness runs
/// from 0, which is the usual, to 19.
void lowerThreadPriority(int niceness);

}  // namespace bochner::platform
