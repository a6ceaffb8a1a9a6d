#include "core/base/quantiles.h"

#include <boost/math/distributions/cauchy.hpp>
#include <boost/math/distributions/gamma.hpp>
#include <boost/math/distributions/laplace.hpp>
#include <boost/math/distributions/normal.hpp>

namespace bochner::quantile {
namespace {

namespace math = boost::math;

// Boost would otherwise work in long double, several times slower.
using InDouble = math::policies::policy<math::policies::promote_double<false>>;

}  // namespace

double normal(double u) {
  return math::quantile(math::normal_distribution<double, InDouble>(), u);
}

double cauchy(double u) {
  return math::quantile(math::cauchy_distribution<double, InDouble>(), u);
}

double laplace(double u) {
  return math::quantile(math::laplace_distribution<double, InDouble>(), u);
}

double gamma(double shape, double u) {
  return math::quantile(math::gamma_distribution<double, InDouble>(shape), u);
}

}  // namespace bochner::quantile
