#pragma once

#include "core/io/columns/column_survey.h"

namespace bochner {

/// What a column's values are for.
enum class Use {
  AsWritten,   ///< Numbers are quantities, and words are categories.
  Category,    ///< Such as postcodes, or the numbers of shops.
  Identifier,  ///< Of rows or of people, or codes that hardly recur.
};

/// Leading zeros show that whole numbers are codes. In an input, so does a name such as "zip" or
/// "store". Words of which nine in ten differ identify their rows.
Use useOf(const ColumnSurvey& column, bool isInput);

}  // namespace bochner
