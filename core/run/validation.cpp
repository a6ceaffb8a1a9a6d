#include "core/run/validation.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/data/prepared_data.h"
#include "core/features/family.h"
#include "core/kernels/kernel_table.h"
#include "core/run/fields.h"
#include "core/run/fit.h"

namespace bochner {
namespace {

bool canUse(const Method& method, const Kernel& kernel) {
  return method.family == nullptr || method.family->supports(kernel);
}

}  // namespace

const Kernel* firstKernelFor(const std::vector<const Method*>& methods) {
  for (const Kernel* kernel : kKernels) {
    const auto suits = [&](const Method* method) { return canUse(*method, *kernel); };
    if (std::all_of(methods.begin(), methods.end(), suits)) return kernel;
  }
  return nullptr;
}

std::vector<Problem> rangeProblems(const Settings& settings) {
  std::vector<Problem> problems;
  for (const NumberField* field : fields::kNumbers) {
    const std::optional<double> value = field->get(settings);
    if (auto message = value ? field->objection(*value) : std::nullopt) {
      problems.push_back({*message});
    }
  }
  if (settings.methods.empty()) problems.push_back({"No method is chosen; choose at least one."});
  return problems;
}

std::optional<Problem> kernelProblem(const Method& method, const Kernel& kernel) {
  if (canUse(method, kernel)) return std::nullopt;
  std::vector<std::string> usable;
  for (const Kernel* other : kKernels) {
    if (canUse(method, *other)) usable.emplace_back(other->id);
  }
  return Problem{std::string(method.name) + " cannot use the " + std::string(kernel.name) +
                     " kernel, which has no " + std::string(method.family->requirement) +
                     ". It can use: " + join(usable, ", ") + ".",
                 firstKernelFor({&method})};
}

std::optional<Problem> memoryProblem(const Method& method, const Settings& settings,
                                     const PreparedData& data) {
  const auto inputs = static_cast<double>(data.inputs());
  if (method.machine != nullptr) {
    const Index rows = std::min(settings.exactRows, data.train.rows());
    const auto shortage = memoryShortage(std::string(method.name) + " on " + counted(rows, "row"),
                                         method.machine->memory(static_cast<double>(rows), inputs));
    return shortage ? std::optional(Problem{*shortage + " Lower exact-rows."}) : std::nullopt;
  }
  const ProblemSize size{
      static_cast<double>(data.train.rows()), inputs, static_cast<double>(data.outcome().outputs()),
      static_cast<double>(settings.draws), static_cast<double>(settings.threadCount())};
  const auto shortage =
      memoryShortage(std::string(method.name) + " with D = " + formatCount(settings.draws),
                     method.family->memory(size));
  return shortage ? std::optional(Problem{*shortage + " Lower D."}) : std::nullopt;
}

std::vector<Problem> validate(const Settings& settings, const PreparedData* data) {
  std::vector<Problem> problems = rangeProblems(settings);
  for (const Method* method : settings.methods) {
    std::optional<Problem> problem = kernelProblem(*method, *settings.kernel);
    if (!problem && data != nullptr) problem = memoryProblem(*method, settings, *data);
    if (problem) problems.push_back(*problem);
  }
  return problems;
}

void throwIfAny(const std::vector<Problem>& problems) {
  if (problems.empty()) return;
  std::vector<std::string> messages(problems.size());
  std::transform(problems.begin(), problems.end(), messages.begin(),
                 [](const Problem& problem) { return problem.message; });
  throw SettingsError(join(messages, "\n"));
}

}  // namespace bochner
