#pragma once

#include <optional>

#include "core/features/dense_map.h"

namespace bochner {

/// Frequencies in turns per unit (ω/2π), one column per draw, and a phase in turns for each.
struct Waves {
  Matrix frequencies;
  RowVector phases;
};

/// Independent frequencies from the kernel's spectrum, and uniform phases.
Waves drawWaves(const DrawSettings& settings, Index inputs, const Execution& execution);

/// Plane waves as features.
class WaveMap final : public DenseMap {
 public:
  enum class Form {
    Pairs,    ///< Columns 2j and 2j + 1 are √(1/D)·cos ωⱼ·x and √(1/D)·sin ωⱼ·x.
    Shifted,  ///< Column j is √(2/D)·cos(ωⱼ·x + bⱼ).
  };

  WaveMap(Form form, Waves waves);

  Index columns() const override { return columnsPerDraw() * waves_.frequencies.cols(); }
  void features(const ConstMatrixRef& rows, Index firstColumn, MatrixRef out) const override;
  void narrowFeatures(const ConstMatrixRef& rows, Index firstColumn,
                      RefOf<float> out) const override;
  Matrix applyOnPlane(const Plane& plane, const Matrix& weights,
                      const Execution& execution) const override;

  static double trainingMemory(Form form, const ProblemSize& size);

 private:
  Index columnsPerDraw() const { return form_ == Form::Pairs ? 2 : 1; }
  Block drawsOf(Block columns) const;

  template <class Real>
  void makeWaves(const ConstRefOf<Real>& rows, Block draws, Form form, RefOf<Real> out) const;

  Form form_;
  Waves waves_;
  double amplitude_;
};

}  // namespace bochner
