#include "core/settings/method.h"

#include "core/features/family_table.h"
#include "core/settings/fields.h"
#include "core/solvers/kernel_machine.h"

namespace bochner {

constinit const Learner kRidge{&fields::kLambda, nullptr, {-6, 3}, -2, &kExactRidgeMachine};
constinit const Learner kSvm{&fields::kCost, &fields::kEpsilon, {-2, 3}, 2, &kSvmMachine};
constinit const Learner kCvm{&fields::kCost, &fields::kEpsilon, {-2, 3}, 2, &kCvmMachine};

bool Method::hasSupportVectors() const {
  return learner->machine->hasSupportVectors;
}

bool Method::canUse(const Kernel& kernel) const {
  return drawsFeatures() ? family->supports(kernel)
                         : !learner->machine->needsShiftInvariance || kernel.shiftInvariant();
}

bool Method::isSparse() const {
  return drawsFeatures() && !family->dense;
}

bool Method::isRowLimited(const Kernel& kernel) const {
  return !drawsFeatures() && learner->machine->needsKernelMatrix(kernel);
}

bool Method::reads(const Field& field) const {
  if (&field == &fields::kDraws || &field == &fields::kSeed) return drawsFeatures();
  if (&field == &fields::kSteps || &field == &fields::kStepSize || &field == &fields::kLoss)
    return takesLambda();
  const auto owns = [&](const Method& method) {
    return &field == method.learner->penalty || &field == method.learner->tube;
  };
  return owns(*this) || std::none_of(allMethods().begin(), allMethods().end(), owns);
}

std::span<const Method> allMethods() {
  static const std::vector<Method> methods = [] {
    std::vector<Method> all;
    const auto add = [&](Method method) {
      method.position = static_cast<int>(all.size());
      all.push_back(method);
    };
    for (const Family* family : kFamilies) add({family->id, family->name, family->help, family});
    add({"exact", "Exact ridge",
         "Ridge with the kernel itself: what random features approach as D grows.", nullptr,
         &kRidge});
    add({"svm", "SVM",
         "The support vector machine, by LIBSVM. Its support vectors are ringed on the map.",
         nullptr, &kSvm});
    add({"cvm", "CVM",
         "The Core Vector Machine: an SVM with squared losses, solved on a growing core set of "
         "rows.",
         nullptr, &kCvm});
    return all;
  }();
  return methods;
}

const Method& methodOf(const Family& family) {
  return allMethods()[std::find(kFamilies.begin(), kFamilies.end(), &family) - kFamilies.begin()];
}

const Method& methodOf(const Learner& learner) {
  return *std::find_if(allMethods().begin(), allMethods().end(), [&](const Method& method) {
    return !method.drawsFeatures() && method.learner == &learner;
  });
}

const Method& exactMethod() {
  return methodOf(kRidge);
}

}  // namespace bochner
