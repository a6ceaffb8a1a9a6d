#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/io/cells/import_report.h"
#include "core/io/cells/raw_column.h"

namespace bochner {

/// What a file itself declares about its columns, as ARFF and Orange files do. Columns are given by
/// their positions.
struct Declarations {
  std::optional<Index> target{};
  std::set<Index> unused{};
  std::set<Index> hidden{};  ///< Columns that a workbook's sheet hides.
  std::set<Index> categories{};
  std::set<Index> text{};
};

/// All the cells of a file, whatever its format. It has no target and no roles yet, so any number
/// of different data sets can be made from it.
struct Table {
  std::string name;
  ImportReport layout{};  ///< The format, the layout and the columns' names.
  std::vector<RawColumn> columns{};
  Numbers lines{};  ///< The line on which each row starts, counted from 1.

  std::set<Index> unnamed{};  ///< The columns whose names are made up.
  Declarations declared{};

  Index width() const { return std::ssize(columns); }
  Index rows() const { return lines.size(); }
  const std::string& nameOf(Index column) const { return layout.columns[column].name; }

  /// The position of the column with this name, or else with this number counted from 1.
  std::optional<Index> findColumn(const std::string& wanted) const;

  /// As findColumn(), but throws SettingsError, listing the columns, if there is no such column.
  Index requireColumn(const std::string& wanted) const;

  /// The message "NAME, line N: fault".
  Message describe(const Message& fault, Index line) const;
};

/// The position, from 0, of the item named `wanted` among `count` items. If none has that name,
/// `wanted` may be an item's number counted from 1.
std::optional<Index> findByNameOrNumber(const std::string& wanted, Index count,
                                        const std::function<const std::string&(Index)>& nameAt);

}  // namespace bochner
