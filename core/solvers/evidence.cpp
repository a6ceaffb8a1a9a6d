#include "core/solvers/evidence.h"

#include <numbers>

namespace bochner {

double unitOf(const ConstMatrixRef& targets) {
  const double largest = targets.cwiseAbs().maxCoeff();
  return largest > 0 ? largest : 1;
}

Evidence Evidence::of(const ConstMatrixRef& targets, const ConstMatrixRef& alpha,
                      double logDeterminant) {
  const double unit = unitOf(targets);
  return {static_cast<double>(targets.size()), (alpha / unit).cwiseProduct(targets / unit).sum(),
          static_cast<double>(targets.cols()) * logDeterminant, unit};
}

double Evidence::fitPart() const {
  return -values * ((std::log(2 * std::numbers::pi * misfit / values) + 1) / 2 + std::log(unit));
}

}  // namespace bochner
