#pragma once

#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/training/cost.h"
#include "core/training/setup.h"

namespace bochner {

/// Why a method has no result.
struct Refusal {
  const Method* method = nullptr;
  std::string message;
  const KernelShape* suggestedKernel = nullptr;  ///< It is set if another kernel would do.
  std::optional<Cost> waiting{};  ///< It is set if the method is only over the time limit.
  std::exception_ptr cause{};     ///< It is set if the method was tried, and failed.
};

/// What the results of all analyses have in common. An analysis is a function from a request, over
/// the shared Stages, to a result type of its own. The large parts of a result are shared and
/// const, so it is cheap to copy.
struct AnalysisResult : Setup {
  enum class Stage {
    Started,
    Pictured,  ///< The main pictures are complete, but slower measurements go on.
    Done,
  };

  /// Refuses the methods that cannot use the kernel.
  explicit AnalysisResult(Setup setup);
  AnalysisResult(const AnalysisResult&) = default;
  AnalysisResult& operator=(const AnalysisResult&) = default;
  virtual ~AnalysisResult() = default;

  /// Null if the method is not refused.
  const Refusal* refusalOf(const Method& method) const;
  /// The methods of the settings that are not refused, in their order.
  std::vector<const Method*> acceptedMethods() const;
  /// Whether the time limit held any work back.
  virtual bool waitsForTrain() const;
  /// For callers that want every method or none.
  void throwIfRefused() const;

  /// Runs `work`. If that throws Error, the method is refused and the analysis can go on.
  void attempt(const Method& method, const std::function<void()>& work);
  /// Refuses a method whose cost is over the time limit.
  void postpone(const Method& method, const Cost& cost);

  Stage stage = Stage::Started;
  std::vector<Refusal> refusals;
};

/// Receives an unfinished result, on the analysis's own thread, whenever there is more to show.
template <class Result>
using SnapshotSink = std::function<void(const Result&)>;

}  // namespace bochner
