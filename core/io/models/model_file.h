#pragma once

#include "core/io/files/bundle.h"
#include "core/training/result.h"

namespace bochner {

/// A model, with all that it takes to apply it to a file. docs/formats.md describes its bytes.
struct SavedModel {
  Model model;
  ImportReport layout;     ///< Of the training file.
  QJsonObject provenance;  ///< The run, as `bochner train --json` gives it, with this method alone.
};

/// `result` is one of the run's, and has a fit.
SavedModel savedModelOf(const RunResult& run, const MethodResult& result);

std::string packModel(const SavedModel& saved);

/// Throws DataError unless the bundle is a whole and consistent model.
SavedModel unpackModel(const Bundle& bundle);

inline SavedModel readModel(const DataOrigin& origin, const Execution& execution = Execution()) {
  return unpackModel({origin, kModelBundle, execution});
}

}  // namespace bochner
