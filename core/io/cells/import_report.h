#pragma once

#include "core/data/data_settings.h"
#include "core/data/traits.h"
#include "core/io/cells/import_options.h"

namespace bochner {

/// The type of a column's values. Text is for a column that is only shown, whose cells get no
/// values.
enum class ColumnType { Numbers, Dates, Categories, Text };
constexpr std::array<std::string_view, 4> kColumnTypeIds{"numbers", "dates", "categories", "text"};

/// The rules by which different spellings count as one category. Spaces around a cell never matter.
struct Matching {
  bool ignoresCase = false;  ///< Whether "Male" and "male" are one category.
  bool byValue = false;      ///< Whether "1" and "1.0" are one category.

  bool operator==(const Matching&) const = default;
};

/// All that it takes to turn a column's cells into values, with nothing left to guess.
struct ColumnMeaning {
  ColumnType type = ColumnType::Numbers;
  /// The texts that are missing in this column, in addition to the whole file's marks.
  std::vector<std::string> marks{};

  std::optional<DecimalMark> grouping{};  ///< The mark that groups thousands in 1,234 or 1.234.
  /// The unit beside the numbers. Twelve per cent is read as 12 if this is "%", and otherwise as
  /// 0.12.
  std::string unit{};
  std::optional<DateOrder> dateOrder{};  ///< Absent if no date depends on the order.
  /// The latest year that two digits can mean. If absent it is 2068, so that 69 means 1969.
  std::optional<int> lastTwoDigitYear{};
  /// Whether 59:32 means minutes and seconds, instead of hours and minutes.
  bool minutesFirst = false;

  std::vector<std::string> categories{};
  Matching matching{};

  bool holdsNumbers() const { return type == ColumnType::Numbers || type == ColumnType::Dates; }
  bool operator==(const ColumnMeaning&) const = default;
};

struct ColumnReport {
  std::string name;
  ColumnRole role = ColumnRole::Number;
  ColumnMeaning meaning{};
  std::string remark{};  ///< Why the column is left out or is the target, or how it is converted.
  ColumnRole roleIfInput = ColumnRole::Number;  ///< The role that it would have as an input.
  bool needsDateOrder = false;
  /// The median of a training file's numbers. It is set only when another file is to be read like
  /// that one.
  double median = 0;

  bool isInput() const { return role == ColumnRole::Number || role == ColumnRole::Category; }
};

/// How a file was read or, after an error, as much as was found before it. Workspaces, lessons and
/// models save this, so that their data keeps its meaning when the rules for guessing change.
struct ImportReport {
  static constexpr Index kPreviewRows = 50;
  static constexpr Index kPreviewColumns = 2000;

  Format format = Format::Delimited;
  std::optional<char> separator{};
  std::optional<std::string> sheet{};
  bool namedColumns = false;
  Index firstLine = 1;  ///< The first and last rows of data start on these lines, counted from 1.
  Index lastLine = 0;
  bool padsShortRows = false;

  /// Indexed by DecimalMark: whether some column proves that this mark is used as a decimal mark.
  std::array<bool, 2> provenDecimalMarks{};
  /// The texts that mark a missing cell. Empty cells are always missing.
  std::vector<std::string> marks{};
  std::vector<ColumnReport> columns{};
  std::optional<Task> task{};
  Traits traits{};
  std::vector<Message> notes{};  ///< What was skipped, guessed, converted or left out.

  // The remaining members are not saved.

  /// If the default target is in doubt, the other column that may be meant.
  std::optional<std::string> otherTarget{};
  Index rowsWithoutTarget = 0;
  std::vector<std::vector<std::string>> firstRows{};
  std::vector<std::string> sheets{};  ///< The names of all a workbook's sheets.
  bool wasSaved = false;  ///< Whether the report came from a saved file, instead of being guessed.

  std::optional<Index> target() const {
    for (Index j = 0; j < std::ssize(columns); ++j) {
      if (columns[j].role == ColumnRole::Target) return j;
    }
    return std::nullopt;
  }
};

}  // namespace bochner
