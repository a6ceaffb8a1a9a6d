#pragma once

#include "core/experiments/sweep.h"
#include "core/validation/penalty_path.h"

namespace bochner {

/// The values that the sweep gives the key's penalty, or else its own.
std::vector<double> penaltiesOf(const SweepRequest& request, const FitKey& key);

/// Finds the validation errors of all a sweep's penalties together, and keeps them. Where that
/// gives the fits as well, it leaves those with the stages.
class SweepValidator {
 public:
  SweepValidator(const SweepRequest& request, Stages& stages)
      : request_(request), stages_(stages) {}

  /// Does that for all of a cell's methods that have a path, side by side.
  void lookAhead(const Setup& setup, const Execution& execution);

  /// Adds the errors of one of the run's fits, and returns whether that took any work.
  bool addErrors(SweepRun& run, const MethodFit& result, const Execution& execution);

 private:
  void forgetAllBut(const Setup& setup);
  ValidationErrors* find(const FitKey& key);
  bool hasPath(const FitKey& key) const;
  void followPaths(const std::vector<FitKey>& keys, const Execution& execution);
  void refit(const FitKey& key, const Execution& execution);
  void remember(FitKey key, std::span<const double> penalties,
                const std::vector<ValidationErrors>& errors);
  Measures measuresOf(const Matrix& scores, const Vector& targets, const Outcome& outcome,
                      const Execution& execution) const;

  const SweepRequest& request_;
  Stages& stages_;
  Judging judging_;
  std::vector<std::pair<FitKey, ValidationErrors>> known_;  ///< Under that judging.
};

}  // namespace bochner
