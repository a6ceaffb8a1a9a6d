#pragma once

#include "core/io/models/model_file.h"

namespace bochner {

/// The optional columns of a table of predictions. Every table has the prediction and, for classes,
/// the scores.
struct PredictionColumns {
  bool probabilities = false;
  bool deviations = false;
  /// Whether to flag each row that lies far from all the training rows, or has a category that they
  /// lack.
  bool cautions = false;
  std::vector<const Column*> kept{};  ///< The data's own columns to copy into the table.
  std::optional<double> interval{};  ///< The level of the prediction intervals, if they are wanted.

  /// Throws SettingsError if the model cannot give the probabilities, deviations or intervals that
  /// are asked for.
  void requireFrom(const SavedModel& saved) const;
};

/// The columns in a comma-separated `list`, each given by its name or else its number from 1. The
/// list "all" means every column. Throws SettingsError for a column that is not there.
std::vector<const Column*> columnsNamed(const std::string& list, const Dataset& data);

/// Writes CSV, with a header and a line per row. Returns sentences on the error, if the data has
/// the target, and on any rows that have a caution.
std::vector<Message> writePredictions(const SavedModel& saved, const Dataset& data,
                                      const PredictionColumns& columns, const Execution& execution,
                                      const std::function<void(const std::string&)>& write);

}  // namespace bochner
