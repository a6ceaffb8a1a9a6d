#pragma once

#include "core/figures/figure.h"
#include "core/training/result.h"

namespace bochner {

/// The pictures of a run whose aim is not the ordinary one, with a column per method:
/// - for components, the rows by their first two, above the last over the inputs;
/// - for clusters, their regions;
/// - for a semi-supervised fit, the labels alone, above the same with the graph.
/// Empty until every method is done.
Sheet unlabelledSheet(const RunResult& run);

/// How a discovery compares with exact's: the mean canonical correlation of the components, or the
/// share of rows in the same cluster. Absent for exact itself, and without it.
std::optional<double> likenessToExact(const RunResult& run, const MethodResult& result);

/// The share of labelled rows whose cluster stands for their class. Absent without classes.
std::optional<double> likenessToClasses(const RunResult& run, const MethodResult& result);

}  // namespace bochner
