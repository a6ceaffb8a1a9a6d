#include "core/settings/validation.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/kernels/kernel_table.h"
#include "core/settings/fields.h"

namespace bochner {

const KernelShape* firstKernelFor(const std::vector<const Method*>& methods) {
  for (const KernelShape* shape : kernelShapes()) {
    const auto suits = [&](const Method* method) { return method->canUse(*shape); };
    if (!shape->isLinear && std::all_of(methods.begin(), methods.end(), suits)) return shape;
  }
  return nullptr;
}

std::vector<std::string> rangeProblems(const Settings& settings) {
  std::vector<std::string> problems;
  const auto check = [&](const NumberField& field) {
    const std::optional<double> value = field.get(settings);
    if (auto message = value ? field.objection(*value) : std::nullopt) problems.push_back(*message);
  };
  for (const NumberField* field : fields::allNumbers()) check(*field);
  for (const NumberField& parameter :
       settings.kernel.isSum() ? fields::termParameters() : fields::kernelParameters())
    check(parameter);
  if (settings.methods.empty()) problems.emplace_back("No method is chosen; choose at least one.");
  return problems;
}

std::optional<std::string> kernelProblem(const Method& method, const Kernel& kernel) {
  if (method.canUse(kernel)) return std::nullopt;
  std::vector<std::string> usable;
  for (const KernelShape* other : kernelShapes()) {
    if (method.canUse(*other)) usable.emplace_back(other->id);
  }
  const auto barred =
      std::find_if(kernel.terms().begin(), kernel.terms().end(),
                   [&](const KernelTerm& term) { return !method.canUse(*term.shape); });
  return std::string(method.name) + " cannot use " +
         (kernel.isSum() ? "term " + formatCount(barred - kernel.terms().begin() + 1) + ", " : "") +
         "the " + std::string(barred->shape->name) + " kernel, which has no " +
         std::string(method.drawsFeatures() ? method.family->requirement : "constant k(x, x)") +
         ". It can use: " + join(usable, ", ") + ".";
}

std::optional<std::string> fittingProblem(const Method& method, const Fitting& fitting,
                                          const Kernel& kernel) {
  if (&method == &exactMethod() && fitting.loss == Loss::Hinge)
    return "The exact method for the hinge loss is the SVM. Choose svm in place of exact, with C = "
           "1/λ.";
  if (!method.drawsFeatures() || !fitting.trainsFeatures) return std::nullopt;
  if (!fitting.steps)
    return "Features are trained by gradient descent, so train-features needs a number of steps.";
  if (!method.family->learns)
    return std::string(method.name) +
           " cannot train its features, as only waves and neurons have a slope for gradient "
           "descent to follow.";
  const KernelTerm& term = kernel.terms()[0];
  if (kernel.isSum() || term.amplitude != 1 || term.shape->isLinear)
    return std::string(method.name) +
           " can train its features only for a single kernel with no amplitude, and not for the "
           "linear one.";
  return std::nullopt;
}

std::vector<std::string> validate(const Settings& settings) {
  std::vector<std::string> problems = rangeProblems(settings);
  for (const Method* method : settings.methods) {
    if (const auto problem = kernelProblem(*method, settings.kernel)) problems.push_back(*problem);
    if (const auto problem = fittingProblem(*method, settings.fitting, settings.kernel))
      problems.push_back(*problem);
  }
  return problems;
}

void throwIfAny(const std::vector<std::string>& problems) {
  if (!problems.empty()) throw SettingsError(join(problems, "\n"));
}

}  // namespace bochner
