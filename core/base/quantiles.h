#pragma once

/// Inverse distribution functions, which turn a uniform number u in (0, 1) into a draw.
namespace bochner::quantile {

double normal(double u);
double cauchy(double u);
double laplace(double u);
double student(double degreesOfFreedom, double u);

/// Scale 1.
double gamma(double shape, double u);
double gammaOfTwo(double u);

}  // namespace bochner::quantile
