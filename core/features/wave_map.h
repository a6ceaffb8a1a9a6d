#pragma once

#include <functional>
#include <optional>

#include "core/features/dense_map.h"

namespace bochner {

/// Frequencies in turns per unit (ω/2π), one column per draw, and a phase in turns for each.
struct Waves {
  Matrix frequencies;
  RowVector phases;
};

/// Writes a column of uniform numbers for each draw: one for its phase, one that its inputs share,
/// and one for each input.
using UniformSource = std::function<void(Block draws, MatrixRef uniforms)>;

/// Frequencies from the kernel's spectrum, and uniform phases. By default, they are independent.
Waves drawWaves(const DrawSettings& settings, Index inputs, const Execution& execution,
                const UniformSource& source = {});

inline bool hasSpectrum(const KernelShape& shape) {
  return shape.hasSpectrum();
}

/// Plane waves as features.
class WaveMap final : public DenseMap {
 public:
  enum class Form {
    Pairs,    ///< Columns 2j and 2j + 1 are √(1/D)·cos ωⱼ·x and √(1/D)·sin ωⱼ·x.
    Shifted,  ///< Column j is √(2/D)·cos(ωⱼ·x + bⱼ).
  };

  WaveMap(Form form, Waves waves);

  Form form() const { return form_; }
  const Waves& waves() const { return waves_; }
  double amplitude() const { return amplitude_; }
  void accept(MapVisitor& visitor, const Matrix& weights) const override {
    visitor.visit(*this, weights);
  }

  Index columns() const override { return columnsPerDraw() * waves_.frequencies.cols(); }
  void features(const Rows& rows, Index firstColumn, MatrixRef out) const override;
  void narrowFeatures(const Rows& rows, Index firstColumn, RefOf<float> out) const override;
  Matrix applyOnPlane(const Plane& plane, const Matrix& weights,
                      const Execution& execution) const override;

  double mixingShare(double changed) const override;
  DesignCosts costs(const Rows& rows) const override;
  Matrix groupSums(const Rows& rows, Index groupRows, const ConstMatrixRef& u) const override;
  NormalProduct fusedProduct(const Rows& rows, const Execution& execution) const override;

  /// For a Family: the map of these waves with its design, and what that will cost.
  static DrawnFeatures drawn(Form form, Waves waves, const DrawSettings& settings,
                             const Rows& rows);
  template <Form WaveForm>
  static Forecast forecast(const DrawSettings& settings, const Rows& rows) {
    return forecastOf(WaveForm, settings.draws, rows);
  }

 private:
  Index mixingRows() const override;
  Rescorer rescorerOf(const Matrix& rows, const Matrix& weights,
                      const Execution& execution) const override;
  Index columnsPerDraw() const { return form_ == Form::Pairs ? 2 : 1; }
  Block drawsOf(Block columns) const;
  static Forecast forecastOf(Form form, Index draws, const Rows& rows);
  bool phasesFitFloats(const Rows& rows) const;

  /// The fused pass has a unit cosine and sine for each draw, whatever the form.
  Matrix toPairs(const Matrix& weights) const;
  Matrix fromPairs(Matrix sums) const;

  template <class Real, class Inputs>
  void makeWaves(const Inputs& rows, Block draws, Form form, RefOf<Real> out) const;

  Form form_;
  Waves waves_;
  double amplitude_;
};

}  // namespace bochner
