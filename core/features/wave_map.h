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

/// Overwrites the uniform random numbers from which waves are made. Each draw has a column of them:
/// one for its phase, one that its inputs share, and then one for each input.
using UniformSource = std::function<void(Block draws, MatrixRef uniforms)>;

/// Draws frequencies from the kernel's spectrum, and uniform phases. The draws are independent,
/// unless `source` supplies other uniform numbers.
Waves drawWaves(const DrawSettings& settings, Index inputs, const Execution& execution,
                const UniformSource& source = {});

inline bool hasSpectrum(const KernelShape& shape) {
  return shape.hasSpectrum();
}

/// Random Fourier features: cosines, or cosines and sines, of the given frequencies. fourier.h
/// states the method plainly.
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
  void floatFeatures(const Rows& rows, Index firstColumn, RefOf<float> out) const override;
  Matrix applyOnPlane(const Plane& plane, const Matrix& weights,
                      const Execution& execution) const override;

  Index rowsPerRescorer() const override;
  Rescorer rescorerOf(const Rows& rows, const Matrix& weights,
                      const Execution& execution) const override;
  double rescoringCostShare(double changed) const override;
  DesignCosts costs(const Rows& rows) const override;
  std::shared_ptr<const WavePass> wavePass(const Rows& rows,
                                           const Execution& execution) const override;

  /// Makes the map of `waves` and its design matrix on `rows`, as a Family's `drawMap` must return.
  static DrawnFeatures drawn(Form form, Waves waves, const DrawSettings& settings,
                             const Rows& rows);
  /// Predicts the cost of a map of this form, to serve as a Family's `forecastMap`.
  template <Form WaveForm>
  static Forecast forecast(const DrawSettings& settings, const Rows& rows) {
    return forecastOf(WaveForm, settings.draws, rows);
  }

 private:
  Index columnsPerDraw() const { return form_ == Form::Pairs ? 2 : 1; }
  Block drawsOf(Block columns) const;
  static Forecast forecastOf(Form form, Index draws, const Rows& rows);
  bool phasesFitFloats(const Rows& rows) const;

  template <class Real, class Inputs>
  void makeWaves(const Inputs& rows, Block draws, Form form, RefOf<Real> out) const;

  Form form_;
  Waves waves_;
  double amplitude_;
};

}  // namespace bochner
