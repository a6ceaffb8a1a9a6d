#include <cmath>
#include <numbers>

#include "core/kernels/kernel_table.h"
#include "core/linalg/row_pairs.h"

namespace bochner {
namespace {

/// u·v, with u = (x/ℓ, 1) and v = (y/ℓ, 1).
void evaluateLinear(ParameterValues /*values*/, double length, const Rows& x, const Rows& y,
                    MatrixRef out) {
  dotPairs(x, y, 1 / (length * length), out);
  out.array() += 1;
}

constexpr std::array kDegree{KernelParameter{
    .key = "degree",
    .label = "Degree p",
    .help = "The highest power of the inputs that the fit may use. 2 gives ellipses and parabolas.",
    .standard = 2,
    .allowed = {1, 16},
    .usual = {1, 8},
    .whole = true}};

/// (u·v)ᵖ.
void evaluatePolynomial(ParameterValues values, double length, const Rows& x, const Rows& y,
                        MatrixRef out) {
  evaluateLinear(values, length, x, y, out);
  const Matrix factor = out;
  for (Index power = 1; power < nearestWhole(values[0]); ++power) out.array() *= factor.array();
}

/// ‖u‖‖v‖(sin θ + (π − θ) cos θ)/π.
void evaluateRelu(ParameterValues values, double length, const Rows& x, const Rows& y,
                  MatrixRef out) {
  evaluateLinear(values, length, x, y, out);
  const auto normsOf = [&](const Rows& rows) -> Vector {
    return (rows.squaredNorms().array() / (length * length) + 1).sqrt();
  };
  const Vector ofX = normsOf(x);
  const Vector ofY = normsOf(y);
  for (Index j = 0; j < out.cols(); ++j) {
    for (Index i = 0; i < out.rows(); ++i) {
      const double norms = ofX(i) * ofY(j);
      const double cosine = std::clamp(out(i, j) / norms, -1.0, 1.0);
      out(i, j) =
          norms * (std::sqrt(1 - cosine * cosine) + std::acos(-cosine) * cosine) / std::numbers::pi;
    }
  }
}

}  // namespace

constinit const KernelShape kLinear{
    .id = "linear",
    .name = "Linear",
    .formula = "<i>x</i>·<i>y</i>/ℓ<sup>2</sup> + 1",
    .direct = {evaluateLinear},
    .isLinear = true,
};

constinit const KernelShape kPolynomial{
    .id = "polynomial",
    .name = "Polynomial",
    .formula = "(<i>x</i>·<i>y</i>/ℓ<sup>2</sup> + 1)<sup><i>p</i></sup>",
    .parameters = kDegree,
    .direct = {evaluatePolynomial},
    .gamma = [](double length) { return 1 / (length * length); },
};

/// The arc-cosine kernel of Cho and Saul (2009): the limit of a layer of random ReLU units.
constinit const KernelShape kRelu{
    .id = "relu",
    .name = "ReLU network",
    .formula = "2 E max(0, <i>g</i>·<i>u</i>) max(0, <i>g</i>·<i>v</i>)",
    .direct = {evaluateRelu},
};

}  // namespace bochner
