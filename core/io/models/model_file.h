#pragma once

#include <string>

#include "core/analyses/fits.h"
#include "core/io/cells/import_report.h"
#include "core/io/files/bundle.h"
#include "core/io/files/data_origin.h"
#include "core/model/input_ranges.h"
#include "core/model/prediction_intervals.h"
#include "core/model/training_region.h"
#include "core/processes/uncertainty.h"

namespace bochner {

/// How a model was trained.
struct TrainingRecord {
  std::string dataName;
  std::string method;  ///< The method's id.
  std::string kernel;  ///< The kernel's text, at ℓ = 1.
  double lengthScale = 1;
  std::vector<double> inputScales;
  Index rowsGiven = 0;
  Index rowsUsed = 0;
  bool converged = true;
  Index steps = 0;  ///< The steps of conjugate gradients.
  std::vector<std::string> warnings;
  StageSeconds seconds;
};

/// A model, with all that it takes to apply it to a file. docs/formats.md describes its bytes.
struct SavedModel {
  Model model;
  ImportReport layout;  ///< How the training file was read.
  /// The training file's sheet, missing marks and order of dates, as defaults for files to predict.
  ImportOptions reading{};
  /// The run, as `bochner train --json` gives it, with this method alone.
  QJsonObject provenance{};
  std::shared_ptr<const Posterior> posterior{};  ///< Null unless uncertainty was asked for.
  std::optional<TrainingRegion> region{};        ///< Absent in files from before version 3.
  TrainingRecord record{};  ///< The part of the provenance that the program itself reads.
  /// These two are absent in files from before version 5. Only a regression has intervals.
  std::optional<InputRanges> ranges{};
  std::optional<PredictionIntervals> intervals{};
};

/// The run as `bochner train --json` gives it, with the method of `result` alone.
QJsonObject provenanceOf(const Fits& fits, const MethodFit& result);

/// Gathers what is saved of `result`, which is one of `fits`, just as it stands. finalModelOf()
/// gives the model that a user saves.
SavedModel savedModelOf(const Fits& fits, const MethodFit& result,
                        const Execution& execution = Execution());

std::string packModel(const SavedModel& saved);

/// Throws DataError unless the bundle is a whole and consistent model.
SavedModel unpackModel(const Bundle& bundle);

inline SavedModel readModel(const DataOrigin& origin, const Execution& execution = Execution()) {
  return unpackModel({origin, kModelBundle, execution});
}

}  // namespace bochner
