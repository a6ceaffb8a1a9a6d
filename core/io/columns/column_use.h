#pragma once

#include "core/io/columns/column_survey.h"

namespace bochner {

/// What a column's values are for.
enum class Use {
  AsWritten,   ///< Numbers are quantities, and words are categories.
  Category,    ///< Numbers that name things, such as postcodes or shops.
  Identifier,  ///< Ids of rows or of people, or codes that hardly recur.
};

/// Guesses what a column's values are for. Whole numbers are codes if they have leading zeros or,
/// in an input, if the column has a name such as "zip" or "store". An input of words is an
/// identifier if nine in ten of them differ.
Use useOf(const ColumnSurvey& column, bool isInput);

}  // namespace bochner
