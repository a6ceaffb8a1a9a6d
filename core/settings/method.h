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

/// A learning algorithm (ridge, the SVM or the CVM), with the settings that belong to it.
struct Learner {
  const NumberField* penalty = nullptr;  ///< The setting that regularises it: λ or C.
  /// The setting ε for a regression, or null if the learner has none.
  const NumberField* tube = nullptr;

  /// The range of log₁₀(penalty) that tuning searches.
  Interval penaltyDecades{};
  /// A value of log₁₀(penalty) that hardly regularises the fit.
  int weakPenaltyDecade = 0;

  const KernelMachine* machine = nullptr;  ///< The solver for the exact kernel.
};

/// Only ridge also works on feature maps, can be read as a Gaussian process, and can use rows
/// without labels.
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

  int position = 0;  ///< The method's position in allMethods(), which fixes its colour.

  bool drawsFeatures() const { return family != nullptr; }
  /// Whether its penalty is λ. Its loss is then squared, unless Settings::fitting has another.
  bool takesLambda() const { return learner == &kRidge; }
  bool hasSupportVectors() const;
  /// Whether its features are mostly zeros, as binning's are.
  bool isSparse() const;

  bool canUse(const Kernel& kernel) const;

  /// Whether the method needs every entry of the kernel matrix, and so trains on at most
  /// Settings::exactRows rows.
  bool isRowLimited(const Kernel& kernel) const;

  /// Whether the method uses a setting. It ignores the settings of other learners and, if it draws
  /// no features, D and the seed.
  bool reads(const Field& field) const;
};

/// Ridge on each family, and then each learner on the exact kernel.
std::span<const Method> allMethods();

/// The method that fits ridge on this family's features.
const Method& methodOf(const Family& family);
/// The method that fits this learner on the exact kernel.
const Method& methodOf(const Learner& learner);
const Method& exactMethod();

}  // namespace bochner
