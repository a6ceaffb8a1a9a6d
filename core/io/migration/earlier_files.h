#pragma once

#include "core/io/files/json_field.h"
#include "core/io/tables/data_file.h"
#include "core/linalg/matrix.h"

/// Reading files of earlier releases. Before version 2 of workspaces, 3 of lessons and 5 of models,
/// a saved file held only the user's import options, and the number of the "edition" of the rules
/// that had guessed the rest. This folder applies those rules again, to make the ImportReport that
/// files now hold. No other code knows about editions.
namespace bochner {

/// Works out how the release that saved a workspace or a lesson read its data. `options` are the
/// import options as that release saved them.
SavedReading earlierReading(const Import& import, const JsonField& options,
                            const Execution& execution);

/// Upgrades the manifest of a model of version 1 to 4 by adding the keys of version 5.
JsonField withColumnMeanings(const JsonField& manifest);

struct Model;

/// Before version 7, a pairwise model's weights had a column for each pair of classes. This gives
/// the model the same weights by class, and the class of each support vector.
void takeWeightsByPair(const Matrix& byPair, Model& model);

}  // namespace bochner
