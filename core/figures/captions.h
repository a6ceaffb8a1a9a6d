#pragma once

#include <span>
#include <string>

#include "core/analyses/fits.h"
#include "core/experiments/sweep_axis.h"
#include "core/figures/figure.h"

/// Words and colours that several figures, and the window around them, must agree on.
namespace bochner {

Ink inkOf(const Method& method);

/// The size of the markers on a map of this many points. More points get smaller markers.
double markerSize(Index points);

/// The method's name. The exact method is called ridge only if it is solved as that.
std::string nameOf(const Method& method, const Settings& settings);

/// A method's title, such as "Fourier, D = 64".
std::string titleOf(const Method& method, const Settings& settings);

/// An error as text: a percentage such as "8.5%" for classification, or the RMSE.
std::string formatError(double error, Task task);

/// Whether a metric is a share of rows, which is shown as a percentage.
bool isShare(Metric metric, Task task);
std::string formatMeasure(Metric metric, double value, Task task);
/// A measurement that has a value, with its interval if it has one: "8.5% (5.4 to 13.2)". It has no
/// more digits than the interval's width allows.
std::string formatMeasurement(Metric metric, const Measurement& measured, Task task);
/// The same value alone.
std::string formatRounded(Metric metric, const Measurement& measured, Task task);
/// Errors are multiplied by errorFactor() for plotting (100 for percentages), and their axis is
/// labelled with errorLabel().
double errorFactor(Task task);
std::string errorLabel(Task task);

/// What a method on the exact kernel is called in comparisons: "exact", "SVM" or "CVM".
std::string shortName(const Method& machine);

/// The settings that tuning chooses, such as "scaling standard, ℓ = 1.5, λ = 0.01". The penalty is
/// the first method's λ or C.
std::string describeChoice(const Settings& settings);

/// A figure's caption: the name of the data, and the settings that the methods use, except for
/// those that a sweep varies.
std::string describeSettings(const DataSource& source, const Settings& settings,
                             std::span<const SweepAxis> varied = {});
std::string describeSettings(const Setup& setup);

/// A fit's test result, such as "test error 8.5% (5.4 to 13.2) · agrees with exact on 98.0%". If
/// the settings judge by a metric other than the error, that metric comes first.
std::string describeAccuracy(const MethodFit& result, const Setup& setup);
/// The baselines' test results by the settings' metric, as a phrase. It is empty if there are no
/// test rows.
std::string describeBaselines(const Baselines& baselines, const Setup& setup);

/// The size of the data, such as "800 training and 200 test rows, with 2 inputs and 2 classes".
std::string describeData(const PreparedData& data);

/// The size of a fit's feature map, such as "64 frequencies (128 columns)". The method must draw
/// features.
std::string describeFeatures(const MethodFit& result, const Settings& settings);

std::string describeEvidence(const Evidence& evidence, double lambda);

}  // namespace bochner
