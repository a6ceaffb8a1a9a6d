#include "core/run/method.h"

#include <vector>

#include "core/features/family_table.h"
#include "core/run/fit.h"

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
    return all;
  }();
  return methods;
}

const Method& methodOf(const Family& family) {
  return allMethods()[std::find(kFamilies.begin(), kFamilies.end(), &family) - kFamilies.begin()];
}

const Method& exactMethod() {
  return allMethods()[kFamilies.size()];
}

}  // namespace bochner
