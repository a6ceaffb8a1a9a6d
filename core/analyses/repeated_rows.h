#pragma once

#include <optional>

#include "core/data/prepared_data.h"

namespace bochner {

/// The share of test rows that equal a training row in every input and in the target. It is absent
/// unless that share is far more than such columns would give by chance.
std::optional<double> suspectShareOfRepeats(const PreparedData& data, const Execution& execution);

}  // namespace bochner
