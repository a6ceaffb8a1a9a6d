#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/run/settings.h"

namespace bochner {

struct PreparedData;

/// Why a run, or one method of it, cannot go ahead.
struct Problem {
  std::string message;
  const Kernel* suggestedKernel = nullptr;  ///< Switching to it would end the problem.
};

/// The first kernel that all the methods can use; null if there is none.
const Kernel* firstKernelFor(const std::vector<const Method*>& methods);

/// Settings that are outside their ranges.
std::vector<Problem> rangeProblems(const Settings& settings);

std::optional<Problem> kernelProblem(const Method& method, const Kernel& kernel);
std::optional<Problem> memoryProblem(const Method& method, const Settings& settings,
                                     const PreparedData& data);

/// Every problem of those kinds. Memory is judged only if `data` is given.
std::vector<Problem> validate(const Settings& settings, const PreparedData* data = nullptr);

/// Throws one SettingsError that lists the problems, if there are any.
void throwIfAny(const std::vector<Problem>& problems);

}  // namespace bochner
