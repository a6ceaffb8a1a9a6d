#pragma once

#include <QString>
#include <functional>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "core/base/errors.h"
#include "core/figures/sweep_table.h"
#include "core/views/analyses.h"

namespace bochner::test {

/// What the window held for one slide.
struct Seen {
  std::vector<SharedResult> results;  ///< The first is the prepared data.
  std::optional<KeptSweep> sweep;

  /// The result of the first plot's analysis, if it has one.
  const AnalysisResult& first() const { return *results.at(results.size() > 1 ? 1 : 0); }

  template <class Result>
  const Result& as() const {
    for (const SharedResult& result : results) {
      if (const auto* found = dynamic_cast<const Result*>(result.get())) return *found;
    }
    throw Error(std::string("No plot in sight has a result of the type ") + typeid(Result).name());
  }
};

/// Words of a step, and whether what was seen before and after its answer bears them out.
struct Claim {
  QString words;
  bool holds = false;
};

using Claims = std::vector<Claim>;
using Judge = Claims (*)(const Seen& before, const Seen& after);

/// For the lessons on the kernel trick, losses, gradient descent and learned features.
const std::map<std::string_view, Judge>& trainingJudges();

/// For the lessons on Gaussian processes, wide networks, pictures and tables. These are checked for
/// other seeds too.
const std::map<std::string_view, Judge>& laterJudges();

/// By the step's title.
std::vector<Claim> claimsOf(std::string_view title, const Seen& before, const Seen& after);

}  // namespace bochner::test
