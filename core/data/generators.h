#pragma once

#include <span>
#include <string_view>

#include "core/base/execution.h"
#include "core/base/random.h"
#include "core/data/dataset.h"

namespace bochner {

/// One generated point. `x2` is unused if the generator has only one input.
struct Example {
  double x1 = 0;
  double x2 = 0;
  double target = 0;
};

/// A recipe for a synthetic data set, such as two moons.
struct Generator {
  std::string_view id;
  std::string_view name;
  int inputs = 2;
  int classes = 0;  ///< 0 for regression.
  double defaultNoise = 0;

  /// A noise-free example of the given class.
  Example (*example)(int label, RandomStream& random) = nullptr;
};

std::span<const Generator> generators();

/// The generator with this id, or null if there is none.
const Generator* findGenerator(std::string_view id);

/// Generates `points` examples, taking the classes in turn. Gaussian noise of standard deviation
/// `noise` is added to the inputs or, for a regression, to the target. Raising `points` keeps the
/// earlier points, and changing `noise` only moves the same points.
Dataset generate(const Generator& generator, Index points, double noise,
                 const Execution& execution);

}  // namespace bochner
