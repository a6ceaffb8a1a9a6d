#include "core/settings/validation.h"

#include <cmath>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/kernels/kernel_table.h"
#include "core/settings/fields.h"
#include "core/training/machines.h"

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
  for (const NumberField* field : fields::allNumbers()) {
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

std::optional<Problem> aimProblem(const FitKey& key) {
  const Method& method = *key.features.method;
  if (key.aim.kind != Aim::Kind::Supervised && method.margin)
    return Problem{std::string(method.name) +
                   " needs a label on every row. Use a feature map, or exact."};
  if (key.aim.count <= key.features.trainRows) return std::nullopt;
  return Problem{std::string(Aim::kIds.at(static_cast<int>(key.aim.kind))) + " is " +
                 formatCount(key.aim.count) + ", but there are only " +
                 counted(key.features.trainRows, "row") + "."};
}

std::optional<Problem> memoryProblem(const FitKey& key) {
  const Method& method = *key.features.method;
  const bool drawn = method.family != nullptr;
  FitKey smaller = key;
  Index& size = drawn ? smaller.features.draw.draws : smaller.features.trainRows;
  const auto shortage =
      memoryShortage(std::string(method.name) +
                         (drawn ? " with D = " + formatCount(size) : " on " + counted(size, "row")),
                     trainingMemory(key));
  if (!shortage) return std::nullopt;

  const double room = 0.9 * availableMemory();
  while (size > 1 && trainingMemory(smaller) > room)
    size = std::lround(rounded(0.85 * static_cast<double>(size) - 0.5, 2));
  if (trainingMemory(smaller) > room) return Problem{*shortage + " Use fewer rows."};
  if (drawn) return Problem{*shortage + " D = " + formatCount(size) + " would fit."};
  const bool limited = method.machine->needsKernelMatrix(*key.features.draw.kernel.shape);
  return Problem{*shortage + " " + counted(size, "row") + " would fit" +
                 (limited ? ": lower exact-rows." : ".")};
}

std::vector<Problem> validate(const Settings& settings,
                              const std::shared_ptr<const PreparedData>& data, Aim::Kind aim) {
  std::vector<Problem> problems = rangeProblems(settings);
  for (const Method* method : settings.methods) {
    std::optional<Problem> problem = kernelProblem(*method, *settings.kernel);
    if (!problem && data != nullptr) problem = aimProblem(fitKey(data, *method, settings, aim));
    if (!problem && data != nullptr) problem = memoryProblem(fitKey(data, *method, settings, aim));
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
