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

  /// The method's fit, or null if it has none.
  const UnsupervisedFit* find(const Method& method) const;

  LearningMode mode = LearningMode::Components;
  std::vector<std::shared_ptr<const UnsupervisedFit>> fitted;  ///< In the order of the settings.
};

/// The fits, each with a map of its last component, or of its clusters' regions, over a plane of
/// the inputs.
struct UnsupervisedMaps : UnsupervisedFits {
  explicit UnsupervisedMaps(const UnsupervisedFits& fits) : UnsupervisedFits(fits) {}

  std::shared_ptr<const Scene> scene;
  std::map<const Method*, std::shared_ptr<const Surface>> surfaces;
};

/// Runs kernel PCA or kernel k-means with each method. A method that cannot run is refused, and the
/// rest go on.
UnsupervisedFits fitUnsupervisedMethods(const UnsupervisedRequest& request, Stages& stages,
                                        const Execution& execution);
/// Runs fitUnsupervisedMethods(), and then draws each fit's map.
UnsupervisedMaps drawUnsupervisedMaps(const UnsupervisedRequest& request, Slice slice,
                                      Stages& stages, const Execution& execution);

/// How closely a fit agrees with the exact kernel's: the mean canonical correlation of their
/// components, or the share of rows in matching clusters. It is absent for the exact fit itself,
/// and if there is no exact fit.
std::optional<double> agreementWithExact(const UnsupervisedFits& fits, const UnsupervisedFit& fit);
/// The share of labelled rows whose cluster stands for their class. It is absent without classes.
std::optional<double> agreementWithClasses(const UnsupervisedFits& fits,
                                           const UnsupervisedFit& fit);

/// The first rows of `scores`, on which agreement is measured. Using only these keeps the window
/// responsive.
ConstMatrixRef judgedRows(const Matrix& scores);

}  // namespace bochner
