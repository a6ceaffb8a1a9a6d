#pragma once

#include <map>

#include "core/io/cells/import_report.h"

namespace bochner {

/// `text` without the spaces around it, and with accents composed (Unicode's form NFC).
std::string tidySpelling(std::string_view text);

/// The value of a number without a unit; absent for any other text.
std::optional<double> bareNumberIn(std::string_view text);

/// A key that is equal for all the spellings that count as one category under `matching`.
/// Spreadsheets respell true and false, so their case never matters.
std::string categoryKey(std::string_view text, Matching matching);

/// Finds the category of a column that a cell stands for. Beside the column's own matching, it
/// knows how other programs write a category: 1 or yes for True, and 2134 for 02134.
class CategoryMatcher {
 public:
  explicit CategoryMatcher(const ColumnMeaning& meaning);

  /// The position in `meaning.categories` of the category that `text` stands for, if any.
  std::optional<Index> find(std::string_view text) const;

 private:
  Matching matching_;
  std::map<std::string, Index> bySpelling_;
  std::map<std::string, Index> byKey_;
  std::map<bool, Index> byTruth_;  ///< Empty unless the categories are a true and a false.
  std::multimap<std::string, Index> withoutZeros_;
};

}  // namespace bochner
