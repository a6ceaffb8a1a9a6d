#pragma once

#include <QString>
#include <functional>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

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
    throw std::bad_cast();
  }
};

/// Words of a step, and whether what was seen before and after its answer bears them out.
struct Claim {
  QString words;
  bool holds = false;
};

using Claims = std::vector<Claim>;
using Judge = Claims (*)(const Seen& before, const Seen& after);

/// For the lessons from the eleventh on. They rest on no curve of the Fit tab, so they can be
/// checked without a window.
const std::map<std::string_view, Judge>& laterJudges();

/// By the step's title.
std::vector<Claim> claimsOf(std::string_view title, const Seen& before, const Seen& after);

}  // namespace bochner::test
