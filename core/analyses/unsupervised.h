#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "core/analyses/analysis.h"
#include "core/analyses/surface.h"
#include "core/analyses/unsupervised_fit.h"
#include "core/training/stages.h"

namespace bochner {

struct UnsupervisedRequest {
  Document document;
  LearningMode mode = LearningMode::Components;  ///< Components or Clusters.
  TimeLimit timeLimit{};
};

/// Kernel PCA or kernel k-means by each method, on every row.
struct UnsupervisedFits : AnalysisResult {
  using AnalysisResult::AnalysisResult;

  /// Null unless the method is fitted.
  const UnsupervisedFit* find(const Method& method) const;

  LearningMode mode = LearningMode::Components;
  std::vector<std::shared_ptr<const UnsupervisedFit>> fitted;  ///< In the order of the settings.
};

/// The same, with the last component, or the clusters' regions, over a plane of the inputs.
struct UnsupervisedMaps : UnsupervisedFits {
  explicit UnsupervisedMaps(const UnsupervisedFits& fits) : UnsupervisedFits(fits) {}

  std::shared_ptr<const Scene> scene;
  std::map<const Method*, std::shared_ptr<const Surface>> surfaces;
};

/// A method that cannot run is refused, and the rest go on.
UnsupervisedFits findStructure(const UnsupervisedRequest& request, Stages& stages,
                               const Execution& execution);
UnsupervisedMaps mapStructure(const UnsupervisedRequest& request, Slice slice, Stages& stages,
                              const Execution& execution);

/// How a fit compares with exact's: the mean canonical correlation of the components, or the share
/// of rows in the same cluster. It is absent for exact itself, and without exact.
std::optional<double> likenessToExact(const UnsupervisedFits& fits, const UnsupervisedFit& fit);
/// The share of labelled rows whose cluster stands for their class. It is absent without classes.
std::optional<double> likenessToClasses(const UnsupervisedFits& fits, const UnsupervisedFit& fit);

/// Likeness is judged on only these first rows, to keep the window responsive.
ConstMatrixRef judgedRows(const Matrix& scores);

}  // namespace bochner
