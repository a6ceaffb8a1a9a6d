#pragma once

#include "core/experiments/sweep.h"
#include "core/validation/validator.h"

namespace bochner {

/// The values that the sweep gives the key's penalty, or else the key's own.
std::vector<double> penaltiesOf(const SweepRequest& request, const FitKey& key);

/// The validation and training errors of a sweep's cells. The cells that differ only in their
/// penalty are validated together, when the first of them is reached, and their errors are kept.
class SweepErrors {
 public:
  SweepErrors(const SweepRequest& request, Stages& stages) : request_(request), stages_(stages) {}

  /// Validates, side by side, each of the cell's methods that has a path of penalties. A path gives
  /// the fits as well, which are left with the stages.
  void lookAhead(const Setup& cell, const Execution& execution);

  /// Adds the errors of one of the run's fits to the run, and returns whether that took any work.
  bool addTo(SweepRun& run, const MethodFit& result, const Execution& execution);

 private:
  /// The validator of the cell's data. Errors that were found for other data are forgotten.
  Validator& validatorFor(const Setup& cell, const Execution& execution);
  CellErrors* find(const FitKey& key);
  void followPaths(const std::vector<FitKey>& keys, const Validator& validator,
                   const Execution& execution);
  void refit(const FitKey& key, Validator validator, const Execution& execution);
  void remember(FitKey key, std::span<const double> penalties,
                const std::vector<CellErrors>& errors);
  Measures measuresOf(const Matrix& scores, const Vector& targets,
                      const Execution& execution) const;

  const SweepRequest& request_;
  Stages& stages_;
  Setup cell_;  ///< The latest cell, whose data and judging the rest belongs to.
  std::optional<Validator> validator_;
  std::vector<std::pair<FitKey, CellErrors>> known_;
};

}  // namespace bochner
