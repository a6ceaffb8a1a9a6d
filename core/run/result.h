#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/run/fit.h"
#include "core/run/surface.h"
#include "core/run/validation.h"

namespace bochner {

struct KernelError {
  double measured = 0;
  std::optional<double> expected{};
};

/// A quantity at one D, over several draws.
struct CurvePoint {
  Index draws = 0;
  double mean = 0;  ///< For kernel error, the root mean square.
  Interval spread{};
  std::optional<double> expected{};
};

using Curve = std::vector<CurvePoint>;

struct MethodResult {
  const Method* method = nullptr;
  std::optional<Problem> refusal{};  ///< If present, nothing below is.
  std::shared_ptr<const Fit> fit{};
  StageSeconds seconds{};  ///< The fit's, or better ones from running it again alone.
  std::optional<KernelError> kernelError{};

  /// On the test rows: the share predicted otherwise than by exact ridge, or the RMS difference.
  std::optional<double> differenceFromExact{};

  std::shared_ptr<const Surface> surface{};
  Curve kernelErrorCurve{};
  Curve testErrorCurve{};
};

/// What the curves against D rest on.
struct CurveBasis {
  static constexpr int kDraws = 5;  ///< Seeds per point, from the run's own upward.

  Index largestDraws = 0;
  Index trainRows = 0;  ///< Fewer than the data's if they are a sample.
  std::optional<double> exactError{};
};

/// A run, finished or under way. Its large parts are shared and const, so it is cheap to copy.
struct RunResult {
  enum class Stage { Fitting, MapsDone, KernelCurvesDone, Done };

  Stage stage = Stage::Fitting;
  DataSource source{};
  Settings settings{};  ///< As really used: whatever was left to the engine is filled in.
  std::shared_ptr<const PreparedData> data{};
  std::shared_ptr<const Scene> scene{};
  std::vector<MethodResult> methods{};  ///< In the order of the settings.
  CurveBasis curves{};

  /// Null if the method is not part of the run.
  const MethodResult* find(const Method& method) const {
    for (const MethodResult& result : methods) {
      if (result.method == &method) return &result;
    }
    return nullptr;
  }
};

}  // namespace bochner
