#pragma once

#include "core/io/files/json_field.h"
#include "core/io/tables/data_file.h"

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

}  // namespace bochner
