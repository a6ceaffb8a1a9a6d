#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/kernels/kernel.h"
#include "core/settings/method.h"
#include "core/settings/settings.h"

namespace bochner {

/// Checks of the settings. Each problem is reported as a sentence that gives the setting's key, its
/// value and what is allowed.

/// The first kernel shape, other than the linear one, that all the methods can use; null if there
/// is none.
const KernelShape* firstKernelFor(const std::vector<const Method*>& methods);

/// A problem for each setting that is outside its range, and one if no method is chosen.
std::vector<std::string> rangeProblems(const Settings& settings);

/// Why the method cannot use the kernel, if it cannot.
std::optional<std::string> kernelProblem(const Method& method, const Kernel& kernel);

/// Why the method cannot be fitted with this loss, or by this descent, if it cannot.
std::optional<std::string> fittingProblem(const Method& method, const Fitting& fitting,
                                          const Kernel& kernel);

/// The rangeProblems(), and then the kernelProblem() or fittingProblem() of each method that has
/// one.
std::vector<std::string> validate(const Settings& settings);

/// Throws one SettingsError that lists the problems, if there are any.
void throwIfAny(const std::vector<std::string>& problems);

}  // namespace bochner
