#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/training/cost.h"

namespace bochner {

/// Why a run, or one method of it, cannot go ahead.
struct Problem {
  std::string message;
  const Kernel* suggestedKernel = nullptr;  ///< Switching to it would end the problem.
  std::optional<Cost>
      waiting{};  ///< Present if the fit would only be long, and waits to be asked for.
};

/// The first kernel that all the methods can use; null if there is none.
const Kernel* firstKernelFor(const std::vector<const Method*>& methods);

/// Settings that are outside their ranges.
std::vector<Problem> rangeProblems(const Settings& settings);

std::optional<Problem> kernelProblem(const Method& method, const Kernel& kernel);
std::optional<Problem> aimProblem(const FitKey& key);

/// With the estimate, and the largest D or number of rows that would fit.
std::optional<Problem> memoryProblem(const FitKey& key);

/// Every problem of those kinds. Memory is judged only if `data` is given, and ℓ is set.
std::vector<Problem> validate(const Settings& settings,
                              const std::shared_ptr<const PreparedData>& data = nullptr,
                              Aim::Kind aim = Aim::Kind::Supervised);

/// Throws one SettingsError that lists the problems, if there are any.
void throwIfAny(const std::vector<Problem>& problems);

}  // namespace bochner
