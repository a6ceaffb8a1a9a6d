#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/io/cells/import_report.h"
#include "core/io/cells/raw_column.h"

namespace bochner {

/// What a file says of its own columns, which are given by their positions.
struct Declarations {
  std::optional<Index> target{};
  std::set<Index> unused{};
  std::set<Index> hidden{};  ///< In a sheet.
  std::set<Index> categories{};
  std::set<Index> text{};
};

/// All the cells of a file, whatever its format. It has no target and no roles: a data set is made
/// from it, and any number of others can be.
struct Table {
  std::string name;
  ImportReport layout{};  ///< The format, the layout and the columns' names.
  std::vector<RawColumn> columns{};
  Numbers lines{};  ///< Where each row starts, counted from 1.

  std::set<Index> unnamed{};  ///< The columns whose names are made up.
  Declarations declared{};

  Index width() const { return std::ssize(columns); }
  Index rows() const { return lines.size(); }
  const std::string& nameOf(Index column) const { return layout.columns[column].name; }

  /// By name, or else by number from 1.
  std::optional<Index> findColumn(const std::string& wanted) const;

  /// Throws SettingsError for a column that is not there, listing those that are.
  Index requireColumn(const std::string& wanted) const;

  /// "NAME, line N: fault".
  Message describe(const Message& fault, Index line) const;
};

/// The position of the name or, if it is a number from 1 to `count`, the one before that.
std::optional<Index> findByNameOrNumber(const std::string& wanted, Index count,
                                        const std::function<const std::string&(Index)>& nameAt);

}  // namespace bochner
