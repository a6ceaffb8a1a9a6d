#pragma once

#include "core/io/files/json_field.h"
#include "core/io/tables/data_file.h"

/// Before workspace 2, lesson 3 and model 5, a saved file held the options that the user gave, and
/// the number of the edition of the rules that had guessed the rest. This folder turns those into
/// the outcome that files hold now. Nothing else knows that there were editions.
namespace bochner {

/// How the release that saved a workspace or a lesson read its data. `options` are as it saved
/// them.
SavedReading earlierReading(const Import& import, const JsonField& options,
                            const Execution& execution);

/// The manifest of a model of version 1 to 4, with the keys of version 5.
JsonField withColumnMeanings(const JsonField& manifest);

}  // namespace bochner
