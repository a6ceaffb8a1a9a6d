#pragma once

#include "core/solvers/basis.h"
#include "core/solvers/losses.h"

namespace bochner {

struct LossSolution {
  Matrix weights;  ///< On the basis, with the bias last.
  Index steps = 0;
  bool converged = true;
};

/// Makes the logistic or the hinge loss least, by conjugate gradients that an estimate of the
/// Hessian preconditions. The hinge has a corner, so it is solved as a run of smooth problems, by
/// the method of multipliers (Hestenes 1969).
LossSolution minimiseLoss(const Basis& basis, const LossProblem& problem,
                          const Execution& execution);

}  // namespace bochner
