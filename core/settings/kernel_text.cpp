#include "core/settings/kernel_text.h"

#include <set>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/kernels/kernel_table.h"
#include "core/settings/fields.h"

namespace bochner {
namespace {

[[noreturn]] void refuseKernel(std::string_view text, const std::string& fault) {
  throw SettingsError("kernel is " + inQuotes(text) + ", but " + fault + ".");
}

/// The position among the shape's parameters of the one with that key.
std::size_t parameterNamed(const KernelShape& shape, std::string_view key, std::string_view text) {
  std::vector<std::string> keys;
  for (const KernelParameter& parameter : shape.parameters) {
    if (parameter.key == key) return keys.size();
    keys.emplace_back(parameter.key);
  }
  refuseKernel(text, std::string(shape.id) + " has no parameter " + inQuotes(key) +
                         (keys.empty() ? "" : "; it takes " + join(keys, ", ")));
}

}  // namespace

std::string kernelText(const Kernel& kernel) {
  const KernelTerm& term = kernel.soleTerm();
  std::vector<std::string> values;
  for (const KernelParameter& parameter : term.shape->parameters)
    values.push_back(std::string(parameter.key) + "=" +
                     formatExact(term.parameters[values.size()]));
  const std::string id(term.shape->id);
  return values.empty() ? id : id + "(" + join(values, ", ") + ")";
}

Kernel parseKernel(std::string_view text) {
  const std::size_t bracket = std::min(text.find('('), text.size());
  const KernelShape* shape = findKernelShape(trimmed(text.substr(0, bracket)));
  if (shape == nullptr) refuseKernel(text, "must be one of " + join(kernelIds(), ", "));
  KernelTerm term = Kernel(*shape).soleTerm();

  std::string_view list = trimmed(text.substr(bracket));
  if (list.empty()) return Kernel({term});
  const std::string form = "parameters are given as " + std::string(shape->id) + "(NAME=VALUE)";
  if (list.find(')') != list.size() - 1) refuseKernel(text, form);
  list = trimmed(list.substr(1, list.size() - 2));
  if (list.empty()) return Kernel({term});

  std::set<std::string_view> given;
  for (const std::string_view assignment : split(list, ',')) {
    const std::vector<std::string_view> sides = split(assignment, '=');
    if (sides.size() != 2) refuseKernel(text, form);
    const std::string_view key = trimmed(sides[0]);
    const std::size_t position = parameterNamed(*shape, key, text);
    if (!given.insert(key).second) refuseKernel(text, std::string(key) + " is given twice");
    term.parameters[position] = fields::findNumber(key)->parse(trimmed(sides[1])).value();
  }
  return Kernel({term});
}

std::vector<std::string> kernelIds() {
  std::vector<std::string> ids;
  for (const KernelShape* shape : kernelShapes()) ids.emplace_back(shape->id);
  return ids;
}

}  // namespace bochner
