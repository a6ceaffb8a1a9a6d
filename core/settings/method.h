#pragma once

#include <span>
#include <string_view>

#include "core/base/geometry.h"
#include "core/kernels/kernel.h"

namespace bochner {

struct Family;
struct Field;
struct KernelMachine;
struct NumberField;

/// What is fitted on a representation. It owns its settings.
struct Learner {
  const NumberField* penalty = nullptr;  ///< λ or C.
  const NumberField* tube = nullptr;     ///< ε, for regression. It is null if there is none.

  /// The penalty's range in tuning, and a value that hardly regularises, as powers of ten.
  Interval penaltyDecades{};
  int closeFitDecade = 0;

  const KernelMachine* machine = nullptr;  ///< Its solver for the exact kernel.
};

/// Ridge also works on feature maps, is a Gaussian process, and can do without labels.
extern const Learner kRidge;
extern const Learner kSvm;
extern const Learner kCvm;

/// A way to train: a representation of the rows, and a learner.
struct Method {
  std::string_view id;
  std::string_view name;
  std::string_view help;

  /// The representation: a family of feature maps or, if this is null, the exact kernel.
  const Family* family = nullptr;
  const Learner* learner = &kRidge;

  int position = 0;  ///< In allMethods(). It fixes the method's colour.

  bool drawsFeatures() const { return family != nullptr; }
  bool isRidge() const { return learner == &kRidge; }
  bool hasSupportVectors() const;
  /// Whether its features are mostly zeros, as binning's are.
  bool isSparse() const;

  bool canUse(const Kernel& kernel) const;

  /// Whether it holds the kernel matrix, and so trains on no more rows than exact's limit.
  bool isRowLimited(const Kernel& kernel) const;

  /// False for the settings of other learners, and for those of draws if it makes none.
  bool reads(const Field& field) const;
};

/// Ridge on each family, and then each learner on the exact kernel.
std::span<const Method> allMethods();

const Method& methodOf(const Family& family);
const Method& methodOf(const Learner& learner);  ///< On the exact kernel.
const Method& exactMethod();

}  // namespace bochner
