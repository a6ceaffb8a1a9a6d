#pragma once

#include "core/io/models/model_file.h"

namespace bochner {

/// What is written beside each row's prediction and, for classes, its scores.
struct PredictionColumns {
  bool probabilities = false;
  bool deviations = false;
  /// Whether a row lies far from all the training rows, or has a category that they lack.
  bool cautions = false;
  std::vector<const Column*> kept{};  ///< Of the data.

  /// Throws SettingsError unless the model can give them.
  void requireFrom(const SavedModel& saved) const;
};

/// Each by its name or else its number from 1; or `all`. Throws SettingsError for any other.
std::vector<const Column*> columnsNamed(const std::string& list, const Dataset& data);

/// Writes CSV, with a header and a line per row. Returns sentences on the error, if the data has
/// the target, and on any rows that have a caution.
std::vector<Message> writePredictions(const SavedModel& saved, const Dataset& data,
                                      const PredictionColumns& columns, const Execution& execution,
                                      const std::function<void(const std::string&)>& write);

}  // namespace bochner
