#include "core/analyses/analysis.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/settings/validation.h"

namespace bochner {

AnalysisResult::AnalysisResult(Setup setup) : Setup(std::move(setup)) {
  for (const Method* method : settings.methods) {
    if (const auto problem = kernelProblem(*method, settings.kernel))
      refusals.push_back({method, *problem, firstKernelFor({method})});
    else if (const auto other = fittingProblem(*method, settings.fitting, settings.kernel))
      refusals.push_back({method, *other});
  }
}

const Refusal* AnalysisResult::refusalOf(const Method& method) const {
  for (const Refusal& refusal : refusals) {
    if (refusal.method == &method) return &refusal;
  }
  return nullptr;
}

std::vector<const Method*> AnalysisResult::acceptedMethods() const {
  std::vector<const Method*> accepted = settings.methods;
  std::erase_if(accepted, [this](const Method* method) { return refusalOf(*method) != nullptr; });
  return accepted;
}

bool AnalysisResult::hasPostponedWork() const {
  return std::any_of(refusals.begin(), refusals.end(),
                     [](const Refusal& refusal) { return refusal.waiting.has_value(); });
}

void AnalysisResult::throwIfRefused() const {
  if (refusals.empty()) return;
  if (refusals[0].cause) std::rethrow_exception(refusals[0].cause);
  throw SettingsError(refusals[0].message);
}

void AnalysisResult::attempt(const Method& method, const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    refusals.push_back(
        {.method = &method, .message = error.what(), .cause = std::current_exception()});
  }
}

void AnalysisResult::postpone(const Method& method, const Cost& cost) {
  refusals.push_back({.method = &method,
                      .message = "This is predicted to take " + formatSeconds(cost.seconds(), 2) +
                                 " and " + formatBytes(cost.bytes) + " of memory.",
                      .waiting = cost});
}

}  // namespace bochner
