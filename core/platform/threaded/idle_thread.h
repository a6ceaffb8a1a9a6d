#pragma once

#include <thread>

namespace bochner::platform {

/// Lets the thread run only when no other wants to, if the system can.
void leaveToIdleTime(std::thread& thread);

}  // namespace bochner::platform
