#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/training/fit.h"
#include "core/analyses/surface.h"
#include "core/settings/validation.h"

namespace bochner {

struct Anatomy;
struct Discovery;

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

/// A fit on the first so many rows.
struct ScalePoint {
  Index rows = 0;
  double seconds = 0;
  double bytes = 0;
  std::optional<double> testError{};
  bool converged = true;
};

struct ScaleCurve {
  std::vector<ScalePoint> points{};
  std::optional<Cost> waiting{};  ///< Of the next point, if it was too long to make unasked.
  std::string ending{};           ///< Why the next point failed, if it did.
};

struct ScaleBasis {
  Index rows = 0;
  Index testRows = 0;
};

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
  std::optional<double> levelError{};  ///< A kernel machine's test error on those curves' rows.
  ScaleCurve scaleCurve{};

  /// Only a sweep measures these.
  std::optional<double> validationError{};
  std::optional<double> trainingError{};

  std::shared_ptr<const Vector> deviations{};  ///< If the maps ask for uncertainty.
  std::shared_ptr<const Discovery>
      discovery{};  ///< In place of the fit, for components and clusters.
  /// Beside a semi-supervised fit's map: the same without the graph.
  std::shared_ptr<const Fit> labelsAlone{};
  std::shared_ptr<const Surface> labelsAloneSurface{};
};

/// What the curves against D rest on.
struct CurveBasis {
  static constexpr int kDraws = 5;  ///< Seeds per point, from the run's own upward.

  Index largestDraws = 0;
  Index trainRows = 0;  ///< Fewer than the data's if they are a sample.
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
  std::optional<ScaleBasis> scale{};
  bool patient = false;  ///< Whether long fits were asked for.

  Aim::Kind aim = Aim::Kind::Supervised;
  std::shared_ptr<const Anatomy> anatomy{};

  /// Whether it has what the Overview shows, or will have.
  bool hasOrdinaryFits() const { return aim == Aim::Kind::Supervised && !scale && !anatomy; }

  bool waitsForTrain() const {
    return !patient && std::any_of(methods.begin(), methods.end(), [](const MethodResult& result) {
      return result.scaleCurve.waiting || (result.refusal && result.refusal->waiting);
    });
  }

  /// Null if the method is not part of the run.
  const MethodResult* find(const Method& method) const {
    for (const MethodResult& result : methods) {
      if (result.method == &method) return &result;
    }
    return nullptr;
  }

  /// The first kernel machine that is not refused: what the maps are compared with.
  const MethodResult* reference() const {
    for (const MethodResult& result : methods) {
      if (result.method->machine != nullptr && !result.refusal) return &result;
    }
    return nullptr;
  }
};

}  // namespace bochner
