#pragma once

#include <optional>

#include "core/data/prepared_data.h"

namespace bochner {

/// The share of test rows that equal a training row, target and all, if that is far more than
/// chance would give with such columns.
std::optional<double> suspectShareOfRepeats(const PreparedData& data, const Execution& execution);

}  // namespace bochner
