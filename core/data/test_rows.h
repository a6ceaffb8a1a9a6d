#pragma once

#include <string>

#include "core/data/prepared_data.h"

namespace bochner {

/// A sentence on what the test error means, such as "Tested on 8 patients that it has not seen."
/// `testData` is null unless the test rows come from a file of their own.
std::string describeTestRows(const Dataset& data, const Dataset* testData, const Examples& test,
                             const DataSettings& settings);

}  // namespace bochner
