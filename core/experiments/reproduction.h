#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/base/execution.h"
#include "core/experiments/paper.h"
#include "core/settings/settings.h"

namespace bochner {

/// One method's errors over several draws, in the paper's measure.
struct Attempt {
  std::vector<double> errors{};
  double seconds = 0;  ///< The mean time to train.
  Index rows = 0;      ///< The rows trained on. A rival that ran on a sample had fewer than all.
  Index draws = 0;

  double meanError() const;
  /// The standard deviation of the errors. It is absent if there was only one draw.
  std::optional<double> spread() const;
};

struct ReproducedEntry {
  Settings settings;  ///< The settings that tuning chose. Their one method is this entry's.
  std::string search{};
  Attempt attempt{};
  std::vector<std::string> warnings{};  ///< If there are no errors, these say why.
};

struct ReproducedSet {
  const paper::DataSet* set = nullptr;
  const paper::Files* files = nullptr;  ///< The set's files, or null if they are missing.
  std::string failure{};
  Index trainRows = 0;
  Index testRows = 0;
  Index inputs = 0;
  std::vector<ReproducedEntry> entries{};  ///< In the paper's order, as far as they are done.
};

struct Reproduction {
  std::vector<ReproducedSet> table{};
  std::vector<Attempt> figureByRows{};
  std::vector<Attempt> figureByDraws{};
};

struct ReproductionRequest {
  using Reader = std::function<DataSource(const Execution&)>;

  /// Gives a reader of the files, which is empty if they are not there. The reader throws if they
  /// cannot be read.
  std::function<Reader(const paper::Files&, const Execution&)> find;
  std::vector<const paper::DataSet*> sets;
  int draws = 3;
  double rivalSeconds = 20;  ///< A rival that is predicted to take longer trains on a sample.
};

/// The paper's Table 1 and Figure 3. `onSnapshot` hears first which files are missing, and then of
/// each entry and point as it is finished.
Reproduction reproduce(const ReproductionRequest& request, const Execution& execution,
                       const std::function<void(const Reproduction&)>& onSnapshot = {});

}  // namespace bochner
