#include "core/settings/method.h"

#include "core/features/family_table.h"
#include "core/training/machines.h"

namespace bochner {

std::span<const Method> allMethods() {
  static const std::vector<Method> methods = [] {
    std::vector<Method> all;
    const auto add = [&](Method method) {
      method.position = static_cast<int>(all.size());
      all.push_back(method);
    };
    for (const Family* family : kFamilies) add({family->id, family->name, family->help, family});
    add({"exact", "Exact ridge",
         "Kernel ridge on the whole n × n matrix: what random features approach as D grows.",
         nullptr, &kExactRidge});
    add({"svm", "SVM",
         "The support vector machine, by LIBSVM. Its support vectors are ringed on the map.",
         nullptr, &kSvm, true});
    add({"cvm", "CVM",
         "The Core Vector Machine: an SVM with squared losses, solved on a growing core set of "
         "rows.",
         nullptr, &kCvm, true});
    return all;
  }();
  return methods;
}

const Method& methodOf(const Family& family) {
  return allMethods()[std::find(kFamilies.begin(), kFamilies.end(), &family) - kFamilies.begin()];
}

const Method& methodOf(const KernelMachine& machine) {
  return *std::find_if(allMethods().begin(), allMethods().end(),
                       [&](const Method& method) { return method.machine == &machine; });
}

const Method& exactMethod() {
  return methodOf(kExactRidge);
}

}  // namespace bochner
