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
  /// A kernel that the method could use instead, if the kernel is what it cannot take.
  const KernelShape* suggestedKernel = nullptr;
  /// The predicted cost, if the method is merely over the time limit.
  std::optional<Cost> waiting{};
  std::exception_ptr cause{};  ///< What was thrown, if the method was tried and failed.
};

/// What the results of all analyses have in common. An analysis is a function from a request, over
/// the shared Stages, to a result type of its own. The large parts of a result are shared and
/// const, so it is cheap to copy.
struct AnalysisResult : Setup {
  enum class Stage {
    Started,
    PicturesDone,  ///< The main pictures are complete, but slower measurements go on.
    Done,
  };

  /// Starts a result, with a refusal for each method that cannot use the kernel.
  explicit AnalysisResult(Setup setup);
  AnalysisResult(const AnalysisResult&) = default;
  AnalysisResult& operator=(const AnalysisResult&) = default;
  virtual ~AnalysisResult() = default;

  /// Why the method was refused, or null if it was not.
  const Refusal* refusalOf(const Method& method) const;
  /// The methods of the settings that are not refused, in their order.
  std::vector<const Method*> acceptedMethods() const;
  /// Whether the time limit put off any work, which then waits for the user to press Train.
  virtual bool hasPostponedWork() const;
  /// Throws the first refusal as an error, for callers that want every method or none.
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
