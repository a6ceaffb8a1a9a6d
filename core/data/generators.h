#pragma once

#include <span>
#include <string_view>

#include "core/base/execution.h"
#include "core/base/random.h"
#include "core/data/dataset.h"

namespace bochner {

struct Example {
  double x1 = 0;
  double x2 = 0;
  double target = 0;
};

/// A made-up data set.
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

/// Null if there is none with this id.
const Generator* findGenerator(std::string_view id);

/// Classes take turns. Gaussian noise of standard deviation `noise` is added to the inputs, or to a
/// regression's target. More points extend the set; other noise moves the same points.
Dataset generate(const Generator& generator, Index points, double noise,
                 const Execution& execution);

}  // namespace bochner
