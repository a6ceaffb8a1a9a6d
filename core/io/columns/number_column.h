#pragma once

#include "core/io/columns/column_reader.h"

namespace bochner {

/// The column as numbers, or as dates in years. Throws AmbiguousData for the first cell that is
/// neither, or that could be read in two ways. `marksInUse` gives the texts that stand for missing
/// values in the file, for a remedy that adds to them.
Column readNumbers(const ColumnReader& reader,
                   const std::function<std::vector<std::string>()>& marksInUse);

/// How the file first spells each value, if it has no more than could be classes.
std::map<double, std::string> spellingsOf(const ColumnReader& reader, const Numbers& values);

/// The two orders that a date such as 01/02/2024 may have.
std::vector<Remedy> dateOrderRemedies();

}  // namespace bochner
