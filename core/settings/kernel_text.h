#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/kernels/kernel.h"

namespace bochner {

/// A kernel as flags and saved files spell it, without its length scale: `gaussian`, or
/// `rational(alpha=2)`.
std::string kernelText(const Kernel& kernel);

/// The reverse, at ℓ = 1. A parameter that is left out has its standard value. Throws
/// SettingsError, naming the fault.
Kernel parseKernel(std::string_view text);

std::vector<std::string> kernelIds();

}  // namespace bochner
