#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/kernels/kernel.h"

namespace bochner {

/// A kernel as flags and saved files spell it, without the run's ℓ: `gaussian`, or
/// `rational(alpha=2) + periodic(period=1, length-scale=0.5, amplitude=0.1)`.
std::string kernelText(const Kernel& kernel);

/// Reads a kernel that is spelled as by kernelText(), with the run's ℓ at 1. A parameter that is
/// left out has its default value. Throws SettingsError, naming the fault and its position.
Kernel parseKernel(std::string_view text);

/// The keys, such as "2.period", of the values that a kernel's text gives explicitly.
std::set<std::string> keysGivenIn(std::string_view text);

std::vector<std::string> kernelIds();

}  // namespace bochner
