#pragma once

#include <span>
#include <string>

#include "core/analyses/fits.h"
#include "core/experiments/sweep_axis.h"
#include "core/figures/figure.h"

/// Words and colours that several figures, and the window around them, must agree on.
namespace bochner {

Ink inkOf(const Method& method);

/// Smaller for a map with more points.
double markerSize(Index points);

/// "Fourier, D = 64".
std::string titleOf(const Method& method, const Settings& settings);

/// A share misclassified as "8.5%", or an RMSE.
std::string formatError(double error, Task task);

/// Whether a metric is a share of rows, which is shown as a percentage.
bool isShare(Metric metric, Task task);
std::string formatMeasure(Metric metric, double value, Task task);
/// Errors are plotted times this, under this label.
double errorFactor(Task task);
std::string errorLabel(Task task);

/// "exact", or a rival's name: what a method on the exact kernel is called beside another method.
std::string shortName(const Method& machine);

/// "scaling standard, ℓ = 1.5, λ = 0.01", with the first method's λ or C: what tuning chooses.
std::string describeChoice(const Settings& settings);

/// The data and the settings that its methods read, but for the varied ones: a figure's caption.
std::string describeSettings(const DataSource& source, const Settings& settings,
                             std::span<const SweepAxis> varied = {});
std::string describeSettings(const Setup& setup);

/// "test error 8.5% · agrees with exact on 98.0%".
/// Any other metric of the settings comes first.
std::string describeAccuracy(const MethodFit& result, const Setup& setup);
/// "a constant has 24.1%, linear ridge 16.0%", by that same metric. It is empty without test rows.
std::string describeBaselines(const Baselines& baselines, const Setup& setup);

/// "800 train · 200 test · 2 inputs · 2 classes".
std::string describeData(const PreparedData& data);

/// "64 frequencies (128 columns)". The method draws features.
std::string describeFeatures(const MethodFit& result, const Settings& settings);

std::string describeEvidence(const Evidence& evidence, double lambda);

}  // namespace bochner
