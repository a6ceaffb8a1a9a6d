#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/kernels/kernel.h"
#include "core/settings/method.h"
#include "core/settings/settings.h"

namespace bochner {

/// Each problem is a sentence that names the setting by its key, its value and what is allowed.

/// The first shape that all the methods can use; null if there is none.
const KernelShape* firstKernelFor(const std::vector<const Method*>& methods);

/// The settings that are outside their ranges.
std::vector<std::string> rangeProblems(const Settings& settings);

std::optional<std::string> kernelProblem(const Method& method, const Kernel& kernel);

/// Every problem of both kinds.
std::vector<std::string> validate(const Settings& settings);

/// Throws one SettingsError that lists the problems, if there are any.
void throwIfAny(const std::vector<std::string>& problems);

}  // namespace bochner
