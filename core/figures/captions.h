#pragma once

#include <string>

#include "core/figures/figure.h"
#include "core/training/result.h"
#include "core/experiments/sweep_axis.h"

/// Words and colours that several figures, and the window around them, must agree on.
namespace bochner {

Ink inkOf(const Method& method);

/// Smaller for a map with more points.
double markerSize(Index points);

/// "Fourier, D = 64".
std::string titleOf(const Method& method, const Settings& settings);

/// A share misclassified as "8.5%", or an RMSE.
std::string formatError(double error, Task task);

/// Errors are plotted times this, under this label.
double errorFactor(Task task);
std::string errorLabel(Task task);

/// "exact", or a rival's name: how a kernel machine is called beside another method.
std::string shortName(const Method& machine);

/// "scaling standard, ℓ = 1.5, λ = 0.01", with C for a margin machine: what tuning chooses.
std::string describeChoice(const Settings& settings);

std::string nameOf(const DataSource& source);

/// The data and the settings that its methods read, but for the varied ones: a figure's caption.
std::string describeSettings(const DataSource& source, const Settings& settings,
                             std::span<const SweepAxis> varied = {});
std::string describeSettings(const RunResult& run);

/// "test error 8.5% · agrees with exact on 98.0%".
std::string describeAccuracy(const MethodResult& result, Task task);

/// "800 train · 200 test · 2 inputs · 2 classes".
std::string describeData(const PreparedData& data);

/// "64 frequencies (128 columns)". The method has features and a fit.
std::string describeFeatures(const MethodResult& result, const Settings& settings);

}  // namespace bochner
