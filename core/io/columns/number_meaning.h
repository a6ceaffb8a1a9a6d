#pragma once

#include "core/io/columns/column_survey.h"

namespace bochner {

/// Works out how to read the column as numbers, or as dates. Throws AmbiguousData for the first
/// cell that is neither, or that could be read in two ways. `marksInUse` gives the texts that stand
/// for missing values in the file, for a remedy that adds to them.
ColumnMeaning numberMeaning(const ColumnSurvey& column,
                            const std::function<std::vector<std::string>()>& marksInUse = {});

/// How the column is converted, such as "dates, as years"; empty for plain numbers.
std::string remarkOnNumbers(const ColumnSurvey& column, const ColumnMeaning& meaning);

/// A remedy for each of the two orders that a date such as 01/02/2024 may have.
std::vector<Remedy> dateOrderRemedies();

Remedy remedyOfLeavingOut(const std::string& column);

}  // namespace bochner
